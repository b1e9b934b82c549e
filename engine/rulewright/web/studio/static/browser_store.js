// Keeps projects in the browser's IndexedDB, one record each.

import { uniqueId } from "./local_storage.js";

/**
 * @typedef {object} ProjectRecord
 * @property {string} id
 * @property {string} name
 * @property {string} packPath
 * @property {string} [origin] Where it came from, such as "copy from a link".
 * @property {number} changed When it was last saved, as `Date.now()` gives it.
 * @property {Map<string, import("./working_copy.js").StoredFile>} files
 */

const NAME = "rulewright-studio";
const channel = new BroadcastChannel(NAME);

/**
 * Runs one transaction, and gives the result of the request that `work` returns once all of it is stored.
 * @param {IDBTransactionMode} mode
 * @param {(records: IDBObjectStore) => IDBRequest} work
 * @returns {Promise<any>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("projects", { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction("projects", mode);
        const request = work(transaction.objectStore("projects"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/** @param {string} id @returns {Promise<ProjectRecord | undefined>} */
const recordOf = (id) => transact("readonly", (records) => records.get(id)).catch(() => undefined);

/** Returns the stored projects, the latest first. */
export async function listProjects() {
  /** @type {ProjectRecord[]} */
  const all = await transact("readonly", (records) => records.getAll()).catch(() => []);
  return all
    .map(({ id, name, origin, changed }) => ({ id, name, origin, changed }))
    .sort((a, b) => b.changed - a.changed);
}

/** @param {string} id */
export async function removeProject(id) {
  await transact("readwrite", (records) => records.delete(id));
}

/** @param {string} id */
export async function openProject(id) {
  const record = await recordOf(id);
  return record && storeOf(record);
}

/**
 * Returns the store of a new project, which is in memory until its first write.
 * @param {string} name
 * @param {[string, import("./working_copy.js").Content][]} contents
 * @param {string} packPath
 */
export function newProject(name, contents, packPath, origin = "") {
  const files = new Map(contents.map(([path, content]) => [path, { content, version: uniqueId() }]));
  return storeOf({ id: uniqueId(), name, packPath, origin, changed: Date.now(), files });
}

/**
 * @param {ProjectRecord} record The last that was seen. It stands in if storage is blocked, or has been cleared.
 * @returns {import("./working_copy.js").Store}
 */
function storeOf(record) {
  return {
    id: record.id,
    name: record.name,
    packPath: record.packPath,
    readOnly: "",
    async read(known) {
      record = (await recordOf(record.id)) ?? record;
      const gone = Object.keys(known).filter((path) => !record.files.has(path));
      const changed = [...record.files].filter(([path, file]) => known[path] !== file.version);
      return { files: Object.fromEntries([...gone.map((path) => [path, null]), ...changed]) };
    },
    async write(changes) {
      /** @type {ProjectRecord | null} */
      let next = null;
      await transact("readwrite", (records) => {
        const reading = records.get(record.id);
        reading.onsuccess = () => {
          next = withChanges({ ...(reading.result ?? record), name: this.name }, changes);
          if (next) records.put(next);
        };
        return reading;
      }).catch(() => {
        throw new Error("This browser’s storage is full or blocked, so your work is kept only while this tab is open.");
      });
      if (!next) return { conflict: true };
      record = next;
      channel.postMessage(record.id);
      const versions = Object.keys(changes).map((path) => [path, record.files.get(path)?.version ?? null]);
      return { versions: Object.fromEntries(versions) };
    },
    watch(onChange) {
      channel.onmessage = ({ data }) => data === record.id && onChange();
      return () => {
        channel.onmessage = null;
      };
    },
  };
}

/**
 * Returns a record with the changes made, or null if one of them replaces a version that is no longer there.
 * @param {ProjectRecord} record
 * @param {import("./working_copy.js").Writes} changes
 */
function withChanges(record, changes) {
  const files = new Map(record.files);
  for (const [path, { content, version }] of Object.entries(changes)) {
    if ((files.get(path)?.version ?? null) !== version) return null;
    if (content === null) files.delete(path);
    else files.set(path, { content, version: uniqueId() });
  }
  return { ...record, files, changed: Date.now() };
}

// The page's copy of a project's files, kept in step with their store.
//
// A change goes into a journal in localStorage at once, and to the store a moment later. The store takes it only if it
// still has the version that was changed. Otherwise the file is in conflict, and is not saved until the user chooses.

import { keysFrom, recall, remember, uniqueId } from "./local_storage.js";

/**
 * @typedef {string | {base64: string}} Content
 * @typedef {Record<string, Content | null>} Changes By path. Null stands for no file.
 * @typedef {{content: Content, version: string}} StoredFile
 * @typedef {Record<string, {content: Content | null, version: string | null}>} Writes
 * @typedef {{files: Record<string, StoredFile | null>, requiredChanged?: boolean, skipped?: string[]}} StoreChanges
 *
 * @typedef {object} Store Its methods reject with an Error whose message is for the user.
 * @property {string} id
 * @property {string} name
 * @property {string} packPath
 * @property {string} readOnly Why it cannot be changed, or empty.
 * @property {(known: Record<string, string>) => Promise<StoreChanges>} read Gives what differs from these versions.
 * @property {(files: Writes) => Promise<{conflict?: boolean, versions?: Record<string, string>}>} write
 * @property {(onChange: () => void) => () => void} watch Returns a function that ends the watch.
 *
 * @typedef {object} Listeners
 * @property {(replaced: Changes) => void} onOutsideChange Gets the contents that the files had before.
 * @property {() => void} onStatus
 */

const SAVE_DELAY_MS = 250;
const RETRY_MS = 3000;

/** @type {(a: Content | null | undefined, b: Content | null | undefined) => boolean} */
export const sameContent = (a, b) =>
  a && b && typeof a === "object" && typeof b === "object" ? a.base64 === b.base64 : (a ?? null) === (b ?? null);

/**
 * Returns a short hash (FNV-1a), by which the journal knows what a change was made to.
 * @param {Content | null | undefined} content
 */
function fingerprint(content) {
  const text = JSON.stringify(content ?? null);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash}`;
}

export class WorkingCopy {
  /** @type {Map<string, Content>} */
  files = new Map();
  /** @type {Map<string, StoredFile>} */
  stored = new Map();
  /** @type {Map<string, string[]>} The files to save, each with fingerprints of the contents that it may replace. */
  unsaved = new Map();
  /** @type {Set<string>} */
  conflicts = new Set();
  /** @type {string[]} Files of the folder that cannot be opened. */
  skipped = [];
  /** Why the last save failed, or empty. */
  failure = "";
  /** Whether the journal holds all that is unsaved. */
  journalled = true;
  #journalKey;
  #queue = Promise.resolve();
  #timer = 0;
  #refreshing = false;
  #closed = false;
  #unwatch = () => {};

  /** @param {Store} store @param {Listeners} listeners */
  constructor(store, listeners) {
    this.store = store;
    this.listeners = listeners;
    this.#journalKey = `${store.id}:journal:${uniqueId()}`;
  }

  /** Reads the files, and takes over what earlier pages left unsaved. */
  async open() {
    const { files, skipped = [] } = await this.store.read({});
    this.skipped = skipped;
    for (const [path, file] of Object.entries(files)) {
      put(this.stored, path, file);
      put(this.files, path, file?.content);
    }
    for (const key of keysFrom(`${this.store.id}:journal:`)) this.#recover(key);
    this.#unwatch = this.store.watch(() => this.refresh());
    this.#saveAfter(0);
  }

  async close() {
    this.#unwatch();
    await this.save();
    this.#closed = true;
  }

  /** @param {Changes} changes */
  change(changes) {
    for (const [path, content] of Object.entries(changes)) {
      if (!this.unsaved.has(path)) this.unsaved.set(path, [fingerprint(this.stored.get(path)?.content)]);
      put(this.files, path, content);
    }
    this.#writeJournal();
    this.#saveAfter(SAVE_DELAY_MS);
    this.listeners.onStatus();
  }

  /**
   * Ends a file's conflict: this content is saved in place of the other version.
   * @param {string} path
   * @param {Content | null} content
   */
  resolve(path, content) {
    this.conflicts.delete(path);
    this.unsaved.delete(path);
    this.change({ [path]: content });
  }

  /** Saves what is unsaved. With `always`, it writes to the store even if no file has changed. It never rejects. */
  save(always = false) {
    return this.#enqueue(() => this.#push(always));
  }

  /** Takes in the changes that were made elsewhere. It never rejects. */
  refresh() {
    if (this.#refreshing) return this.#queue;
    this.#refreshing = true;
    return this.#enqueue(async () => {
      this.#refreshing = false;
      await this.#pull();
      await this.#push(false);
    });
  }

  /** @param {() => Promise<void>} work */
  #enqueue(work) {
    this.#queue = this.#queue.then(async () => {
      if (this.#closed) return;
      try {
        await work();
        this.failure = "";
      } catch (error) {
        this.failure = /** @type {Error} */ (error).message;
        this.#saveAfter(RETRY_MS);
      }
      this.listeners.onStatus();
    });
    return this.#queue;
  }

  /** @param {number} ms */
  #saveAfter(ms) {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      this.save();
    }, ms);
  }

  /** @param {boolean} always @returns {Promise<void>} */
  async #push(always) {
    /** @type {Writes} */
    const writes = {};
    // One edit may span several files, so none is saved while any is in conflict.
    for (const [path, replaces] of this.conflicts.size > 0 ? [] : this.unsaved) {
      writes[path] = { content: this.files.get(path) ?? null, version: this.stored.get(path)?.version ?? null };
      // The page may close after the store has this content and before the reply comes.
      this.unsaved.set(path, [...new Set([...replaces, fingerprint(writes[path].content)])]);
    }
    if (Object.keys(writes).length === 0 && !always && (!this.failure || this.store.readOnly)) return;
    this.#writeJournal();
    const { versions } = await this.store.write(writes);
    if (!versions) {
      if (await this.#pull()) return this.#push(always);
      throw new Error("Another file is in the way of a new one. Undo the last step, and choose another name.");
    }
    for (const [path, { content }] of Object.entries(writes)) {
      put(this.stored, path, content === null ? null : { content, version: versions[path] });
      if (sameContent(content, this.files.get(path))) this.unsaved.delete(path);
      else this.unsaved.set(path, [fingerprint(content)]);
    }
    this.#writeJournal();
  }

  /** Returns whether any stored file had changed. */
  async #pull() {
    const known = Object.fromEntries([...this.stored].map(([path, file]) => [path, file.version]));
    const { files, requiredChanged, skipped = [] } = await this.store.read(known);
    this.skipped = skipped;
    /** @type {Changes} */
    const replaced = {};
    for (const [path, file] of Object.entries(files)) {
      put(this.stored, path, file);
      if (this.unsaved.has(path)) this.#compare(path);
      else if (!sameContent(file?.content, this.files.get(path))) {
        replaced[path] = this.files.get(path) ?? null;
        put(this.files, path, file?.content);
      }
    }
    if (requiredChanged || Object.keys(replaced).length > 0) this.listeners.onOutsideChange(replaced);
    if (Object.keys(files).length === 0) return false;
    this.#writeJournal();
    return true;
  }

  /**
   * Works out whether an unsaved file is saved after all, can still be saved, or is in conflict.
   * @param {string} path
   */
  #compare(path) {
    const theirs = this.stored.get(path)?.content;
    this.conflicts.delete(path);
    if (sameContent(theirs, this.files.get(path))) this.unsaved.delete(path);
    else if (!this.unsaved.get(path)?.includes(fingerprint(theirs))) this.conflicts.add(path);
  }

  #writeJournal() {
    const entries = [...this.unsaved].map(([path, replaces]) => [path, this.files.get(path) ?? null, replaces]);
    this.journalled = remember(this.#journalKey, entries.length > 0 ? entries : null);
  }

  /**
   * Moves another page's journal into this one. One that overlaps with what is unsaved here waits for the next visit.
   * @param {string} key
   */
  #recover(key) {
    /** @type {[string, Content | null, string[]][]} */
    const entries = recall(key) ?? [];
    if (entries.some(([path]) => this.unsaved.has(path))) return;
    for (const [path, content, replaces] of entries) {
      this.unsaved.set(path, replaces);
      put(this.files, path, content);
      this.#compare(path);
    }
    this.#writeJournal();
    if (this.journalled) remember(key, null);
  }
}

/** @type {<Value>(map: Map<string, Value>, key: string, value: Value | null | undefined) => void} */
function put(map, key, value) {
  if (value == null) map.delete(key);
  else map.set(key, value);
}

// Opens what the user hands over: a folder, a zip, YAML files, a spreadsheet or a link. Each makes a new project.

import { el } from "../static/dom.js";
import { contentOf } from "./bytes.js";
import { ask, onFolder } from "./engine.js";
import { PREFIX, packIn } from "./links.js";
import { project } from "./project.js";
import { showSheetImport } from "./sheet_import.js";
import { dialog, toast } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */
/** @typedef {{name: string, path: string}} PackChoice */

export const SHEET_ENDINGS = ".csv,.tsv,.xlsx,.xlsm,.xls,.ods,.numbers";
const MAX_ZIP = 100_000_000; // bytes; most of a large zip is pictures, which need not be unpacked
const MAX_LISTED = 20_000; // files of a dropped folder
const MOST_NAMED = 12; // of the files that were left out

/**
 * Opens files by their paths. Gives `{error}` if they cannot be opened.
 * @param {Map<string, File>} files
 * @returns {Promise<Json>}
 */
export async function openFiles(files) {
  if (!files.size) return { error: "That folder is empty." };
  const [[path, first]] = files;
  const ending = files.size === 1 ? path.slice(path.lastIndexOf(".")).toLowerCase() : "";
  if (SHEET_ENDINGS.split(",").includes(ending)) return showSheetImport(first);
  if (onFolder) return { error: "This studio works on one folder. Only a spreadsheet can be dropped here." };
  const name = path.split("/")[0];
  try {
    if (ending === ".zip") {
      if (first.size > MAX_ZIP) return { error: "That zip is too large. Unpack it, and open the pack's folder." };
      return await createFrom({ do: "starting.open", name, zip: await contentOf(first) }, `copy of ${name}`);
    }
    const sizes = Object.fromEntries([...files].map(([path, file]) => [path, file.size]));
    const reply = await ask({ do: "starting.wanted", sizes });
    if (reply.error) return reply;
    const read = [...files].map(async ([path, file]) => [
      path,
      reply.wanted.includes(path) ? await contentOf(file) : null,
    ]);
    return await createFrom(
      { do: "starting.open", name, files: Object.fromEntries(await Promise.all(read)) },
      `copy of ${name}`,
    );
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return { error: "The browser could not read that. Check that it is on this computer, and try again." };
  }
}

/**
 * Opens the pack in the page's address, and takes it out of the address, so that a reload makes no second copy.
 * @returns {Promise<Json>}
 */
export async function openLink() {
  const fragment = location.hash;
  const pack = await packIn(fragment);
  const done =
    "error" in pack
      ? pack
      : await createFrom({ do: "starting.open", name: pack.name, files: pack.files }, "copy from a link");
  // After a failure of the engine the link stays, so that a reload tries again.
  if (location.hash === fragment && (!done.error || "error" in pack)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  return done;
}

export function hasLink() {
  return !onFolder && location.hash.startsWith(PREFIX);
}

/**
 * Makes a project of the engine's reply to a request. Gives `{opened: true}`, `{error}`, or `{}` if the user picks
 * none of several packs.
 * @param {Json} request
 * @param {string} [origin] Tells it from another of the same name in the list of packs.
 * @returns {Promise<Json>}
 */
export async function createFrom(request, origin) {
  const reply = await ask(request);
  if (reply.error) return reply;
  if (reply.packs) {
    const pack = await pickPack(reply.packs);
    return pack ? createFrom({ ...request, pack: pack.path }, origin) : {};
  }
  await project.create(reply.name, reply.files, ".", origin);
  explain(reply.left_out, reply.wrapped);
  return { opened: true };
}

/**
 * @param {PackChoice[]} packs
 * @returns {Promise<PackChoice | undefined>}
 */
function pickPack(packs) {
  return new Promise((resolve) => {
    const buttons = packs.map((pack) => {
      const onclick = () => {
        resolve(pack);
        box.close();
      };
      const where = pack.path === "." ? "The campaign at the top" : pack.path;
      return el("button", { type: "button", onclick }, el("strong", {}, pack.name), el("span", {}, where));
    });
    const about = el("p", {}, "There are several here. The one that you pick brings along those that it needs.");
    const box = dialog("Which pack?", about, el("div", { class: "start-choices" }, buttons));
    box.addEventListener("close", () => resolve(undefined));
  });
}

/**
 * @param {string[]} leftOut
 * @param {boolean} wrapped Whether the engine made a pack around the files.
 */
function explain(leftOut, wrapped) {
  if (!wrapped && leftOut.every((name) => name.endsWith("workflows/rulewright.yml"))) {
    if (leftOut.length) toast("Opened, without its workflow for GitHub. Each download gets a fresh one.");
    return;
  }
  const more = leftOut.length - MOST_NAMED;
  const names = [...leftOut.slice(0, MOST_NAMED), ...(more > 0 ? [`and ${more} more`] : [])];
  dialog(
    "Opened",
    wrapped && el("p", {}, "These files were in no pack, so the studio made one for them, in pack.yaml."),
    ...(leftOut.length
      ? [
          el(
            "p",
            {},
            "The studio takes only rules, notes and pictures. It left these out, and your originals are untouched:",
          ),
          el(
            "ul",
            {},
            names.map((name) => el("li", {}, name)),
          ),
        ]
      : []),
  );
}

/**
 * Lists what was dropped, with all that lies in its folders.
 * @param {DataTransfer} dropped
 */
export async function droppedFiles(dropped) {
  /** @type {Map<string, File>} */
  const files = new Map();
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return new Map([...dropped.files].map((file) => [file.name, file]));
  for (const entry of entries) {
    if (files.size > MAX_LISTED) break;
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) =>
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
      );
      files.set(entry.fullPath.slice(1), file);
    } else if (entry.name !== ".git") {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      for (let some = await next(); some.length; some = await next()) entries.push(...some);
    }
  }
  return files;
}

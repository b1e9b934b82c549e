// The open project: its files, the selection and undo. Panels listen to it, and reach the engine through it.
//
// Events: `open`, `select`, `problems`, `status` (saving, undo or the name), and `change`, whose detail has `paths` and
// `outside`. A change is `outside` if no panel made it: it came from another editor or tab, or from Undo or Redo.

import { listProjects, newProject, openProject, removeProject } from "./browser_store.js";
import * as engine from "./engine.js";
import { keysFrom, recall, recallForTab, remember, rememberForTab } from "./local_storage.js";
import { UndoHistory } from "./undo.js";
import { toast } from "./widgets.js";
import { sameContent, WorkingCopy } from "./working_copy.js";

/**
 * @typedef {import("./working_copy.js").Content} Content
 * @typedef {import("./working_copy.js").Changes} Changes
 * @typedef {any} Selection `{scope, section, id}` for an entry, or `{file, line?, column?}` for a file.
 * @typedef {Record<string, any>} Message A request or a reply.
 */

const HEADER = { scope: "", section: "pack", id: "" };
const TYPING_PAUSE_MS = 2000; // after which typing starts a new step of undo
const EDIT_ATTEMPTS = 4;

class OpenProject extends EventTarget {
  /** @type {WorkingCopy | null} */
  copy = null;
  history = new UndoHistory();
  /** @type {Selection} */
  selection = HEADER;
  /** @type {any[]} */
  #problems = [];
  /** @type {Map<string, unknown>} Drafts that the browser would not store. */
  #unstoredDrafts = new Map();
  /** @type {Map<string, WorkingCopy>} Projects that could not be stored when another was opened, by a key of `list`. */
  #unstoredProjects = new Map();
  /** @type {Set<string>} Files that this page has changed. */
  #edited = new Set();
  /** @type {Promise<unknown>} */
  #edits = Promise.resolve();
  #typing = { run: 0, at: 0 };
  /** @type {{coalesce?: string} | undefined} The step of undo that the next change joins. */
  #joining;

  /** @returns {Map<string, Content>} */
  get files() {
    return this.copy?.files ?? new Map();
  }

  get id() {
    return this.copy?.store.id ?? "";
  }

  get name() {
    return this.copy?.store.name ?? "";
  }

  get packPath() {
    return this.copy?.store.packPath ?? ".";
  }

  /** Why the pack cannot be changed, or empty. */
  get readOnly() {
    return this.copy?.store.readOnly ?? "";
  }

  /** Whether closing the page now would lose something. */
  get atRisk() {
    const { failure, unsaved, journalled } = this.copy ?? {};
    if (this.#unstoredDrafts.size > 0 || this.#unstoredProjects.size > 0) return true;
    return Boolean(unsaved?.size ? failure || !journalled : failure && !engine.onFolder);
  }

  get problems() {
    return this.#problems;
  }

  set problems(problems) {
    this.#problems = problems;
    this.#emit("problems");
  }

  /** @param {Selection} selection */
  select(selection) {
    this.selection = selection ?? HEADER;
    rememberForTab(`${this.id}:selection`, this.selection);
    this.#emit("select");
  }

  /**
   * Takes a keystroke in a file.
   * @param {string} path
   * @param {string} text
   */
  write(path, text) {
    const now = Date.now();
    this.#typing = { run: now - this.#typing.at > TYPING_PAUSE_MS ? now : this.#typing.run, at: now };
    this.apply({ [path]: text }, `Typing in ${path}`, `${path} ${this.#typing.run}`);
  }

  /**
   * Changes files, as one step of undo.
   * @param {Changes} changes
   * @param {string} label
   * @param {string} [coalesce]
   */
  apply(changes, label, coalesce) {
    const paths = Object.keys(changes).filter((path) => !sameContent(changes[path], this.files.get(path)));
    if (paths.length === 0) return;
    if (this.readOnly) {
      toast(this.readOnly);
      this.#emit("change", { paths, outside: true });
      return;
    }
    const before = Object.fromEntries(paths.map((path) => [path, this.files.get(path) ?? null]));
    const after = Object.fromEntries(paths.map((path) => [path, changes[path]]));
    if (this.#joining) this.#joining.coalesce = coalesce;
    this.#joining = undefined;
    this.history.record({ label, before, after, coalesce, selection: this.selection });
    this.#change(after, false);
  }

  /**
   * Asks the engine for an edit and applies it. Edits run one at a time, each on the result of the last.
   * @param {Message} request
   * @returns {Promise<any>}
   */
  edit(request) {
    const copy = this.copy;
    const reply = this.#edits.then(() => this.#edit(request, copy));
    this.#edits = reply.catch(() => {});
    return reply;
  }

  /** Has the next change join the last step of undo, as the second half of one edit. */
  joinNextChange() {
    this.#joining = this.history.done.at(-1);
  }

  /** @param {Message} request @param {WorkingCopy | null} copy */
  async #edit(request, copy) {
    if (this.readOnly) return { error: this.readOnly };
    for (let attempt = 0; attempt < EDIT_ATTEMPTS && copy === this.copy; attempt++) {
      const reply = await this.ask(request);
      if (!reply.changes) return reply;
      const holds = Object.entries(reply.before ?? {}).every(([path, text]) => sameContent(text, this.files.get(path)));
      if (holds && copy === this.copy) {
        this.apply(reply.changes, reply.label, request.coalesce);
        if (reply.select) this.select(reply.select);
        return reply;
      }
      await copy?.refresh();
      if (copy?.conflicts.size) return { error: "A file has two versions. Choose one at the top of the page first." };
    }
    return { error: copy?.failure || "The files changed meanwhile, so that was not done. Try again." };
  }

  /**
   * @param {Message} request
   * @returns {Promise<any>}
   */
  async ask(request) {
    await this.#reachEngine();
    return engine.ask(request);
  }

  /**
   * @param {Message} request
   * @param {(progress: any) => void} onProgress
   * @returns {{result: Promise<any>, stop: () => void}}
   */
  job(request, onProgress = () => {}) {
    let stopped = false;
    /** @type {{result: Promise<any>, stop: () => void} | undefined} */
    let running;
    const result = this.#reachEngine().then(() => {
      if (stopped) return { stopped };
      running = engine.job(request, onProgress);
      return running.result;
    });
    const stop = () => {
      stopped = true;
      running?.stop();
    };
    return { result, stop };
  }

  /** On a folder the engine reads what is saved. A worker gets each change as it is made. */
  async #reachEngine() {
    if (engine.onFolder && this.copy?.unsaved.size) await this.copy.save();
  }

  undo() {
    return this.#travel("done", "undone", "before");
  }

  redo() {
    return this.#travel("undone", "done", "after");
  }

  /** @param {"done" | "undone"} from @param {"done" | "undone"} to @param {"before" | "after"} side */
  async #travel(from, to, side) {
    await this.#edits;
    const step = this.history[from].pop();
    if (!step) return;
    this.history[to].push({ ...step, selection: this.selection, coalesce: undefined });
    this.#change(step[side], true);
    if (JSON.stringify(step.selection) !== JSON.stringify(this.selection)) this.select(step.selection);
    toast(`${side === "before" ? "Undone" : "Redone"}: ${step.label}`);
  }

  /**
   * Keeps one of two versions of a file. Undo brings back the other.
   * @param {string} path
   * @param {Content | null} kept
   * @param {Content | null} dropped
   */
  keepVersion(path, kept, dropped) {
    const label = `Keep one version of ${path}`;
    this.history.forget([path]);
    this.history.record({ label, before: { [path]: dropped }, after: { [path]: kept }, selection: this.selection });
    this.copy?.resolve(path, kept);
    this.#announce([path], true);
  }

  /**
   * Returns typed text that is not in a file yet, or null.
   * @param {string} key
   * @returns {any}
   */
  draft(key) {
    return this.#unstoredDrafts.get(key) ?? recall(`${this.id}:draft:${key}`);
  }

  /** @param {string} key @param {unknown} value */
  setDraft(key, value) {
    if (remember(`${this.id}:draft:${key}`, value) || value == null) this.#unstoredDrafts.delete(key);
    else this.#unstoredDrafts.set(key, value);
  }

  /**
   * Makes a project in the browser and opens it. Gives its id.
   * @param {string} name
   * @param {Record<string, Content> | Map<string, Content>} files
   */
  async create(name, files, packPath = ".", origin = "") {
    const contents = files instanceof Map ? [...files] : Object.entries(files);
    await this.openStore(newProject(name, contents, packPath, origin));
    await this.copy?.save(true);
    return this.id;
  }

  /**
   * Opens a project of the browser's. Gives whether it is there.
   * @param {string} id
   */
  async open(id) {
    if (id === this.id) return true;
    const unstored = this.#unstoredProjects.get(id);
    this.#unstoredProjects.delete(id);
    if (unstored) return Boolean(await this.create(unstored.store.name, unstored.files, unstored.store.packPath));
    const store = await openProject(id);
    if (store) await this.openStore(store);
    return Boolean(store);
  }

  /** Gives the browser's projects, the latest first. */
  async list() {
    const unstored = [...this.#unstoredProjects].map(([id, { store }]) => ({ id, name: `${store.name} (not saved)` }));
    return [...unstored.map((each) => ({ ...each, changed: Date.now() })), ...(await listProjects())];
  }

  /** @param {string} id */
  async remove(id) {
    if (id === this.id) {
      await this.copy?.close();
      this.copy = null;
      this.history = new UndoHistory();
      this.#emit("status");
    }
    if (!this.#unstoredProjects.delete(id)) await removeProject(id);
    for (const key of keysFrom(`${id}:`)) remember(key, null);
  }

  /** @param {import("./working_copy.js").Store} store */
  async openStore(store) {
    await this.#edits;
    await this.copy?.close();
    if (this.copy?.failure) this.#unstoredProjects.set(`unstored ${this.id}`, this.copy);
    const copy = new WorkingCopy(store, {
      onStatus: () => this.#emit("status"),
      onOutsideChange: (replaced) => this.#takeOutsideChange(replaced),
    });
    await copy.open();
    this.copy = copy;
    this.history = new UndoHistory();
    this.#edited.clear();
    this.#unstoredDrafts.clear();
    this.selection = recallForTab(`${this.id}:selection`) ?? HEADER;
    rememberForTab("project", this.id);
    engine.mirror(this.packPath, Object.fromEntries(this.files), true);
    this.problems = [];
    for (const type of ["open", "select", "status"]) this.#emit(type);
  }

  /** @param {Changes} replaced */
  #takeOutsideChange(replaced) {
    const paths = Object.keys(replaced);
    this.history.forget(paths);
    this.#announce(paths, true);
    // The other editor may have had an old copy open, and saved that over this page's work.
    for (const path of paths) if (this.#edited.delete(path)) this.#emit("replaced", { path, mine: replaced[path] });
  }

  /** @param {Changes} changes @param {boolean} outside */
  #change(changes, outside) {
    this.copy?.change(changes);
    for (const path of Object.keys(changes)) this.#edited.add(path);
    this.#announce(Object.keys(changes), outside);
  }

  /** @param {string[]} paths @param {boolean} outside */
  #announce(paths, outside) {
    engine.mirror(this.packPath, Object.fromEntries(paths.map((path) => [path, this.files.get(path) ?? null])), false);
    this.#emit("change", { paths, outside });
    this.#emit("status");
  }

  /** @param {string} type @param {unknown} [detail] */
  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const project = new OpenProject();

// One field of the open form. It writes each change to the file, and holds it as a draft until it is there.

import { el, fill } from "../static/dom.js";
import { focusableIn, labelled } from "./controls.js";
import { project } from "./project.js";
import { errorNotice } from "./widgets.js";

/** @typedef {import("./value_controls.js").Spec} Spec */

const SAVE_AFTER_MS = 300;
const TYPING_PAUSE_MS = 2000; // after which typing starts a new step of undo

/**
 * Returns a value as text in which the ways that YAML may write it back make no difference.
 * @param {any} value
 * @returns {string}
 */
function normal(value) {
  if (value == null || typeof value !== "object") return JSON.stringify(String(value ?? "").trimEnd());
  const parts = Object.entries(value).map(([key, each]) => `${key}:${normal(each)}`);
  return parts.length === 0 ? '""' : `{${parts.sort()}}`;
}

/** @param {any} one @param {any} other */
const sameValue = (one, other) => normal(one) === normal(other);

export class FormField {
  element = el("div", { class: "top-field" });
  #notice = el("div");
  #changed = el("div", { class: "field-changed" });
  /** @type {import("./value_controls.js").Control | null} */
  #control = null;
  /** @type {(() => void)[]} */
  #cleanups = [];
  /** @type {{value?: any, was?: any} | null} What is typed and not in the file, and what the file said before. */
  #draft;
  /** @type {any} What the control shows. */
  #shown;
  /** @type {any} What the file says. */
  #written;
  /** Whether the file's last change came from here. A YAML box's text cannot be compared with the file's value. */
  #isOwnChange = false;
  #drawnSpec = "";
  #timer = 0;
  #saving = 0;
  #typing = { run: 0, at: 0 };

  /**
   * @param {any} selection
   * @param {Spec} field
   * @param {() => void} onSaved
   */
  constructor(selection, field, onSaved) {
    this.selection = selection;
    this.field = field;
    this.onSaved = onSaved;
    this.projectId = project.id;
    this.draftKey = FormField.draftKey(selection, field.key);
    this.#draft = project.draft(this.draftKey);
  }

  /** @param {any} selection @param {string} key */
  static draftKey({ scope, section, id }, key) {
    return `form:${JSON.stringify([scope, section, id, key])}`;
  }

  /**
   * Follows the file. The control is left alone if it already shows the right thing.
   * @param {Spec} field
   * @param {any} entry The reply to `forms.entry`.
   */
  update(field, entry) {
    this.field = field;
    this.#written = entry.values[field.key];
    if (this.#draft && !this.#timer && !this.#saving) this.#resume(this.#draft);
    const value = this.#draft ? this.#draft.value : this.#written;
    const hasNewChoices = JSON.stringify(field) !== this.#drawnSpec && !this.element.matches(":focus-within");
    const isYamlInUse = this.element.querySelector(".yaml:focus") && this.#isOwnChange;
    this.#isOwnChange = false;
    if (!this.#control || hasNewChoices) this.#draw(value);
    else if (!sameValue(value, this.#shown) && !isYamlInUse) this.#show(value);
    this.#shown = value;
    this.#markChange(entry);
  }

  /** Writes what is waiting to be written, now. */
  flush() {
    return this.#timer ? this.#save() : undefined;
  }

  destroy() {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
  }

  /** Takes up a draft from before a reload, or one that could not be written. @param {{value?: any, was?: any}} draft */
  #resume(draft) {
    if (sameValue(draft.value, this.#written)) this.#keep(null);
    else if (sameValue(draft.was, this.#written)) this.#save();
    else {
      const keepMine = el("button", { type: "button", onclick: () => this.#save() }, "Use what I typed");
      this.#tell(el("p", { class: "notice warn" }, "The file has changed here since you typed this."), keepMine);
    }
  }

  /** @param {{value?: any, was?: any} | null} draft */
  #keep(draft) {
    this.#draft = draft;
    project.setDraft(this.draftKey, draft);
    if (!draft) fill(this.#notice);
  }

  /** @param {...any} content */
  #tell(...content) {
    const discard = () => {
      this.#keep(null);
      this.#draw(this.#written);
    };
    const button = el("button", { type: "button", class: "quiet", onclick: discard }, "Use what the file says");
    fill(this.#notice, content, button);
  }

  /** @param {any} value */
  #change(value) {
    const now = Date.now();
    this.#typing = { run: now - this.#typing.at > TYPING_PAUSE_MS ? now : this.#typing.run, at: now };
    this.#shown = value;
    this.#keep({ value, was: this.#draft ? this.#draft.was : this.#written });
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#save(), SAVE_AFTER_MS);
  }

  async #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const draft = this.#draft;
    if (!draft || project.id !== this.projectId) return;
    const request = { do: "forms.set", selection: this.selection, key: this.field.key, value: draft.value };
    this.#saving++;
    const reply = await project.edit({ ...request, coalesce: `${this.draftKey} ${this.#typing.run}` });
    this.#saving--;
    if (project.id !== this.projectId) return;
    if (reply.error) {
      this.#tell(errorNotice({ ...reply, error: `This is kept, but is not in the file yet. ${reply.error}` }));
      return;
    }
    this.#written = draft.value;
    this.#isOwnChange = true;
    // The same field may have been opened again meanwhile, and hold a newer draft.
    const newest = project.draft(this.draftKey);
    if (newest && JSON.stringify(newest.value) !== JSON.stringify(draft.value)) {
      project.setDraft(this.draftKey, { ...newest, was: draft.value });
      this.#draft &&= { ...this.#draft, was: draft.value };
    } else this.#keep(null);
    this.onSaved();
  }

  /** @param {any} value */
  #show(value) {
    if (this.#control?.setValue && typeof (value ?? "") !== "object") this.#control.setValue(String(value ?? ""));
    else this.#draw(value);
    this.#shown = value;
  }

  /** Draws the control anew, and gives the focus and the caret back to the same part of it. @param {any} value */
  #draw(value) {
    const focused = /** @type {HTMLInputElement} */ (document.activeElement);
    const parts = () => focusableIn(this.element);
    const [at, caret] = [parts().indexOf(focused), focused?.selectionStart];
    this.destroy();
    const { key, label } = this.field;
    const onChange = (/** @type {any} */ changed) => this.#change(changed);
    const slot = { label, path: [key], selection: this.selection, onChange, cleanups: this.#cleanups };
    this.#control = labelled(this.field, value, slot);
    this.#shown = value;
    this.#drawnSpec = JSON.stringify(this.field);
    fill(this.element, this.#control.element, this.#changed, this.#notice);
    if (at < 0) return;
    const target = parts()[at] ?? parts()[0];
    target?.focus();
    if (caret != null && target?.selectionStart != null) target.setSelectionRange(caret, caret);
  }

  /** Says whether the field differs from what it inherits, and offers the way back. @param {any} entry */
  #markChange(entry) {
    const inherited = entry.inherited[this.field.key];
    const inherits = entry.pack || (entry.values.like && this.field.key !== "like");
    const isChanged = Boolean(inherits) && !sameValue(inherited, this.#written);
    this.element.classList.toggle("changed", isChanged);
    if (!isChanged) {
      fill(this.#changed, !entry.pack && inherited !== undefined && `From ${entry.values.like}.`);
      return;
    }
    const putBack = () => {
      this.#typing.at = 0;
      this.#change(inherited);
      this.#show(inherited);
      focusableIn(this.element)[0]?.focus();
      this.#save();
    };
    const isShort = typeof inherited !== "object" && String(inherited).length < 40;
    const was = inherited === undefined ? "It was empty." : isShort && `It was ${inherited}.`;
    const attributes = {
      type: "button",
      class: "quiet",
      "aria-label": `Put back ${this.field.label}`,
      onclick: putBack,
    };
    const mark = `Changed. ${was || ""}`;
    if (this.#changed.firstChild?.textContent !== mark) fill(this.#changed, mark, el("button", attributes, "Put back"));
  }
}

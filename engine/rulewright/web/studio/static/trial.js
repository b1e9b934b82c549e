// The Try tab: plays the selected entry at a table. The engine builds the table from the trial's state, which is kept
// here as a draft, so the same moves are played again after a change, a reload or a restart of the engine.

import { el, fill } from "../static/dom.js";
import { keepAsTest } from "./keep_test.js";
import { project } from "./project.js";
import { TableFrame } from "./table_frame.js";
import { byId, debounce, errorNotice, withCode } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

const AFTER_SELECTING_MS = 250; // so that the entry's form is drawn first
const AFTER_TYPING_MS = 700;
const STALE = "The pack has mistakes now, so this plays the last version that worked.";
const NO_SUGGESTION = "No single move uses this. Play with the buttons below to see what it does.";

/** @param {HTMLElement} element */
export function mount(element) {
  const panel = new TrialPanel(element);
  /** @param {number} ms */
  const refreshAfter = (ms) => {
    const refresh = debounce(() => panel.refresh(), ms);
    return () => {
      panel.outOfDate = true;
      refresh();
    };
  };
  const soon = refreshAfter(AFTER_SELECTING_MS);
  project.addEventListener("open", () => panel.forget());
  project.addEventListener("select", () => panel.follow(project.selection) && soon());
  project.addEventListener("change", refreshAfter(AFTER_TYPING_MS));
  project.addEventListener("try", (event) => {
    if (event instanceof CustomEvent && event.detail?.section) panel.follow(event.detail);
    byId("trial-tab").click();
    byId("trial-tab").focus();
    soon();
  });
  element.addEventListener("show", () => panel.refresh());
  if (project.id) panel.follow(project.selection);
}

/**
 * Returns a button that goes to a place in a file, or only names the place if it is in another pack.
 * @param {{file: string, line: number, column: number, own: boolean}} place
 */
export function placeLink({ file, line, column, own }) {
  const words = `${file}, line ${line}, column ${column}`;
  const onclick = () => project.select({ file, line, column });
  return own ? el("button", { type: "button", class: "quiet", onclick }, `Go to ${words}`) : el("p", {}, `In ${words}`);
}

class TrialPanel {
  outOfDate = true;
  /** @type {Json | undefined} */
  #selection;
  /** @type {Json} The last reply that showed the table. */
  #shown = {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #element;
  #title = el("h2", {}, "Try");
  #notices = el("div", { role: "status" });
  #frame = new TableFrame((request) => this.#askTable(request));
  #suggested = this.#button("", () => this.#playSuggestion(), "primary trial-suggested");
  /** @type {HTMLSelectElement} */
  #mode = el("select", { "aria-label": "Mode", onchange: () => this.#reopen({ mode: this.#mode.value }) });
  #undo = this.#button("Undo move", () => this.#askTable({ do: "undo", id: 0 }));
  #roll = this.#button("Roll again", () => this.#reopen({ seed: this.#shown.trial.seed + 1 }));
  #restart = this.#button("Start again", () => this.#reopen({ moves: [], setup: null, seed: null }));
  #keep = this.#button("Keep as a test", () => this.#keepAsTest());
  #controls = el("div", { class: "trial-controls" }, this.#undo, this.#roll, this.#restart, this.#keep);

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    const heading = el("div", { class: "trial-heading" }, this.#title, this.#mode);
    fill(element, heading, this.#suggested, this.#notices, this.#frame.element, this.#controls);
    this.#draw({ waiting: true });
  }

  forget() {
    this.#selection = undefined;
  }

  /**
   * Turns to an entry, and returns whether it is another. While a file is edited, the last entry stays.
   * @param {Json} selection
   */
  follow(selection) {
    const before = this.#key;
    const last = this.#selection ?? project.draft("trial") ?? { scope: "", section: "pack", id: "" };
    const { scope, section, id } = "section" in selection ? selection : last;
    this.#selection = { scope, section, id };
    if (this.#key === before) return false;
    project.setDraft("trial", this.#selection);
    this.#frame.closeDialog();
    this.#draw({ waiting: true });
    return true;
  }

  refresh() {
    if (this.#element.hidden || !this.outOfDate || !this.#selection) return;
    this.outOfDate = false;
    this.#reopen({});
  }

  get #key() {
    return `trial ${JSON.stringify(this.#selection)}`;
  }

  /** @param {Json} changes To the trial's state. */
  #reopen(changes) {
    return this.#ask({ do: "trials.open" }, changes);
  }

  /** @param {Json} request */
  async #askTable(request) {
    this.refresh();
    const reply = await this.#ask({ do: "trials.table", request }, {});
    return reply.reply ?? { error: reply.error };
  }

  async #keepAsTest() {
    setEnabled(this.#keep, false);
    await keepAsTest(this.#shown.trial);
    setEnabled(this.#keep, this.#shown.can_keep);
  }

  async #playSuggestion() {
    const reply = await this.#askTable({ do: "play", line: this.#shown.suggestion.line, id: 0 });
    if (reply.error && !this.#shown.failure) fill(this.#notices, errorNotice(reply));
    if (this.#shown.asking) this.#frame.showQuestion();
  }

  /**
   * Asks about the trial, one request at a time and each from the state that the last one left.
   * @param {Json} request
   * @param {Json} changes
   * @returns {Promise<Json>}
   */
  #ask(request, changes) {
    const [key, selection, id] = [this.#key, this.#selection, project.id];
    const isCurrent = () => key === this.#key && id === project.id;
    const reply = this.#queue.then(async () => {
      if (!isCurrent()) return { error: "Another entry is being tried now." };
      this.#element.setAttribute("aria-busy", "true");
      const reply = await project.ask({ ...request, trial: { ...project.draft(key), selection, ...changes } });
      this.#element.removeAttribute("aria-busy");
      if (reply.trial && id === project.id) project.setDraft(key, reply.trial);
      if (isCurrent()) this.#draw(reply);
      return reply;
    });
    this.#queue = reply;
    return reply;
  }

  /** @param {Json} reply */
  #draw(reply) {
    this.#shown = reply;
    const { trial, suggestion, failure } = reply;
    for (const part of [this.#frame.element, this.#undo, this.#roll, this.#keep]) part.hidden = !trial;
    this.#restart.hidden = Boolean(reply.waiting);
    this.#suggested.hidden = !suggestion;
    this.#mode.hidden = !reply.modes?.length;
    fill(this.#title, `Try ${reply.title ?? ""}`);
    const notices = [
      reply.waiting && el("p", { class: "muted" }, "Setting the table…"),
      errorNotice(reply),
      reply.stale && el("p", { class: "notice warn stale" }, STALE),
      trial && !suggestion && el("p", { class: "muted" }, NO_SUGGESTION),
      failure && failureNotice(failure),
    ];
    // A screen reader says a notice each time that it is put in.
    if (el("div", {}, notices).textContent !== this.#notices.textContent) fill(this.#notices, notices);
    if (!trial) return;
    fill(this.#suggested, suggestion?.label);
    /** @type {[string, string][]} */
    const modes = reply.modes;
    fill(
      this.#mode,
      modes.map(([id, name]) => el("option", { value: id, selected: id === reply.mode }, name)),
    );
    setEnabled(this.#suggested, !reply.asking);
    setEnabled(this.#undo, trial.moves.length > 0);
    setEnabled(this.#keep, reply.can_keep);
    this.#frame.show(reply);
  }

  /** @param {string} label @param {() => unknown} action */
  #button(label, action, look = "") {
    const onclick = () => button.getAttribute("aria-disabled") !== "true" && action();
    /** @type {HTMLButtonElement} */
    const button = el("button", { type: "button", class: look, onclick }, label);
    return button;
  }
}

/**
 * A button that is `disabled` would lose the focus.
 * @param {HTMLElement} button
 * @param {boolean} enabled
 */
function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/** @param {Json} failure */
function failureNotice({ text, is_fault: isFault, place, later }) {
  return el(
    "div",
    { class: `notice ${isFault ? "bad" : "warn"}` },
    !isFault && "That move did not happen: ",
    withCode(text),
    later > 0 && " The moves after it wait until it plays.",
    place && placeLink(place),
  );
}

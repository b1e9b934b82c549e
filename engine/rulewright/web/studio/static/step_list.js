// Draws a script's steps as sentences whose blanks are buttons.

import { el } from "../static/dom.js";
import { withCode } from "./widgets.js";

/**
 * @typedef {{form: string, start: number, end: number, words: string, parts: (string | Wording)[]}} Wording
 * @typedef {{head: Wording, steps: Step[] | null, end: number}} Clause
 * @typedef {{start: number, clauses: Clause[], comment: string, problems: {severity: string, message: string}[]}} Step
 * @typedef {{add(at: number): void, change(wording: Wording): void, act(action: string, at: number): void}} Handlers
 */

const ACTIONS = [
  ["up", "↑", "Move up"],
  ["down", "↓", "Move down"],
  ["delete", "✕", "Delete"],
];
// The statements that can take a further detail, another sign or another branch.
const CHANGEABLE = ["call", "code", "assign", "when", "block"];

/**
 * @param {Step[]} steps
 * @param {number} end Where a step that is added after them goes.
 * @param {Handlers} on
 * @param {string} [under] The words of the branch or the loop that holds them.
 * @returns {HTMLElement}
 */
export function stepList(steps, end, on, under) {
  const items = steps.map((step) => stepItem(step, on));
  const name = under && `Add a step under: ${under}`;
  const add = { type: "button", class: "quiet step-add", "aria-label": name, "data-at": end };
  return el(
    "div",
    { class: "steps" },
    items.length > 0 && el("ol", {}, items),
    el("button", { ...add, onclick: () => on.add(end) }, "Add a step"),
  );
}

/** @param {Step} step @param {Handlers} on */
function stepItem(step, on) {
  const clauses = step.clauses.map(({ head, steps, end }, index) => {
    const tools = [CHANGEABLE.includes(head.form) && more(head, on), index === 0 && actions(step, on)];
    return [
      el(
        "div",
        { class: "step-line" },
        el("span", { class: `step-words step-${head.form}` }, head.parts.length > 0 ? parts(head, on) : head.words),
        el("span", { class: "step-tools" }, tools),
      ),
      steps && stepList(steps, end, on, head.words),
    ];
  });
  const problems = step.problems.map(({ severity, message }) =>
    el("p", { class: `notice step-problem ${severity === "error" ? "bad" : "warn"}` }, withCode(message)),
  );
  return el("li", { class: "step" }, step.comment && el("p", { class: "muted" }, step.comment), clauses, problems);
}

/** @param {Step} step @param {Handlers} on */
function actions({ start, clauses }, on) {
  return ACTIONS.map(([action, sign, name]) => {
    const button = iconButton(sign, name, clauses[0].head, () => on.act(action, start));
    button.dataset.action = action;
    return button;
  });
}

/** @param {Wording} wording @param {Handlers} on */
function more(wording, on) {
  return iconButton("⋯", "Change", wording, () => on.change(wording));
}

/** @param {string} sign @param {string} name @param {Wording} about @param {() => void} onclick */
function iconButton(sign, name, { words, start }, onclick) {
  const labels = { title: name, "aria-label": `${name}: ${words}` };
  return el("button", { type: "button", class: "quiet step-icon", "data-at": start, onclick, ...labels }, sign);
}

/** @param {Wording} wording @param {Handlers} on @returns {(string | HTMLElement)[]} */
function parts(wording, on) {
  // An argument that is left out is added through its call.
  const target = (/** @type {Wording} */ part) => (part.form === "left_out" ? wording : part);
  return wording.parts.map((part) => (typeof part === "string" ? part : blank(part, target(part), on)));
}

/** @param {Wording} wording @param {Wording} target @param {Handlers} on */
function blank(wording, target, on) {
  if (wording.form !== "text" && wording.parts.length > 0) {
    return el("span", { class: `step-nested step-${wording.form}` }, parts(wording, on), more(wording, on));
  }
  const words = wording.parts.map((part) => (typeof part === "string" ? part : el("em", {}, part.words)));
  const attributes = { type: "button", class: "step-blank", "aria-haspopup": "dialog", "data-at": wording.start };
  return el("button", { ...attributes, onclick: () => on.change(target) }, words.length > 0 ? words : wording.words);
}

// The list of what `rulewright check` finds in the pack, with a way to each problem and a fix where there is one.

import { el, fill } from "../static/dom.js";
import { keepChecking } from "./checks.js";
import { project } from "./project.js";
import { toUnits } from "./text_offsets.js";
import { toast, withCode } from "./widgets.js";

/**
 * @typedef {{title: string, start: number, end: number, text: string}} Fix Its offsets count code points.
 * @typedef {object} Problem
 * @property {string} file
 * @property {boolean} own Whether the file is one of the pack's.
 * @property {number} line
 * @property {number} column
 * @property {number} end_line
 * @property {number} end_column
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string} help
 * @property {Fix[]} fixes Edits to the file.
 * @property {Record<string, any>} [selection] The entry that it lies in.
 * @property {(string | number)[]} [field]
 * @property {{text: string, start: number, end: number, fixes: Fix[]}} [script] Its place in the field's own text.
 */

const MOST_LISTED = 100;

/** @param {HTMLElement} element */
export function mount(element) {
  const summary = el("p", { role: "status", class: "muted" });
  const list = el("ul", { class: "problem-list" });
  const heading = el("h2", { tabindex: "-1" }, "Problems");
  fill(element, el("div", { class: "problems-heading" }, heading, summary), list);
  /** The files as they were when they were checked. */
  let checked = new Map(project.files);
  let listed = "";

  function waiting() {
    fill(summary, "Checking…");
    fill(list);
    listed = "";
  }

  /**
   * @param {string} file
   * @param {Fix} fix
   */
  function applyFix(file, fix) {
    const text = project.files.get(file);
    if (typeof text !== "string" || text !== checked.get(file)) {
      toast("The file has changed since it was checked. Try again in a moment.");
      return;
    }
    const fixed = text.slice(0, toUnits(text, fix.start)) + fix.text + text.slice(toUnits(text, fix.end));
    project.apply({ [file]: fixed }, fix.title);
    // The button is about to go, and would take the keyboard's place on the page with it.
    heading.focus();
  }

  waiting();
  project.addEventListener("open", waiting);
  keepChecking((error) => {
    const problems = /** @type {Problem[]} */ (project.problems);
    checked = new Map(project.files);
    // Drawing the same list again would lose the focus, and make a screen reader repeat the summary.
    const now = JSON.stringify([error, problems]);
    if (now === listed) return;
    listed = now;
    fill(summary, error ? ["The pack could not be checked: ", withCode(error)] : summaryOf(problems));
    const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
    fill(
      list,
      errorsFirst.slice(0, MOST_LISTED).map((problem) => item(problem, applyFix)),
    );
  });
}

/** @param {Problem[]} problems */
function summaryOf(problems) {
  const errors = problems.filter((each) => each.severity === "error").length;
  const counts = Object.entries({ mistake: errors, warning: problems.length - errors })
    .filter(([, count]) => count)
    .map(([word, count]) => `${count} ${word}${count > 1 ? "s" : ""}`);
  const more = problems.length > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
  return counts.length ? `${counts.join(" and ")}.${more}` : "No problems found.";
}

/**
 * @param {Problem} problem
 * @param {(file: string, fix: Fix) => void} applyFix
 */
function item(problem, applyFix) {
  const { file, line, column, selection } = problem;
  const isError = problem.severity === "error";
  const where = `${file}, line ${line}, column ${column}`;
  const inFile = () => project.select({ file, line, column });
  // Someone who is working in the files stays in them.
  const inPlace = () => (selection && !project.selection?.file ? project.select(selection) : inFile());
  const reachable = problem.own && project.files.has(file);
  /** @type {(text: string, onclick: () => void, style: string) => Node} */
  const link = (text, onclick, style) =>
    reachable
      ? el("button", { type: "button", class: style, onclick }, withCode(text))
      : el("span", {}, withCode(text));
  return el(
    "li",
    {},
    el("span", { class: `badge ${isError ? "bad" : "warn"}` }, isError ? "Mistake" : "Warning"),
    el(
      "div",
      {},
      link(sentence(problem.message), inPlace, "problem-message"),
      el("p", {}, withCode(sentence(problem.help)), " ", link(where, inFile, "problem-place")),
    ),
    problem.fixes?.map((fix) => el("button", { type: "button", onclick: () => applyFix(file, fix) }, fix.title)),
  );
}

/** @param {string} text */
function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

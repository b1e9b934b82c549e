// The Tests tab: plays the pack's tests whenever it is shown after a change, and says why each failure failed.

import { el, fill } from "../static/dom.js";
import { JobPanel } from "./job_panel.js";
import { project } from "./project.js";
import { placeLink } from "./trial.js";
import { debounce, withCode } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

const AFTER_TYPING_MS = 1000;

/** @param {HTMLElement} element */
export function mount(element) {
  const panel = new JobPanel(results);
  const run = () => panel.run({ do: "trials.run_tests" });
  const refresh = () => !element.hidden && project.id && panel.outOfDate && run();
  const again = el("button", { type: "button", onclick: run }, "Run again");
  fill(element, el("div", { class: "trial-heading" }, el("h2", {}, "Tests"), again), panel.element);
  panel.outOfDate = true;
  project.addEventListener("open", () => {
    panel.clear();
    panel.outOfDate = true;
    refresh();
  });
  project.addEventListener("change", debounce(refresh, AFTER_TYPING_MS));
  element.addEventListener("show", refresh);
}

/** @param {Json} reply */
function results({ done, total, tests }) {
  const failed = tests.filter((/** @type {Json} */ test) => !test.ok);
  const passed = tests.filter((/** @type {Json} */ test) => test.ok);
  const counts = `${done - failed.length} passed, ${failed.length} failed`;
  const tone = failed.length > 0 ? "bad" : done === total ? "good" : "";
  const summary = done < total ? `${counts}, ${total - done} not played yet.` : `${counts}.`;
  const passes = passed.map((/** @type {Json} */ test) => el("li", {}, entryLink(test)));
  return [
    el("p", { class: `notice ${tone}`, role: done === total && "status" }, summary),
    failed.map(failure),
    passes.length > 0 && el("ul", { class: "tests-passed", "aria-label": "Passed" }, passes),
  ];
}

/** @param {Json} test */
function entryLink({ name, selection }) {
  return el("button", { type: "button", class: "quiet", onclick: () => project.select(selection) }, name);
}

/** @param {Json} test */
function failure(test) {
  const leadUp = el("details", {}, el("summary", {}, "What led to it"), el("pre", {}, test.lead_up));
  return el(
    "section",
    { class: "panel test-failed" },
    el("h3", {}, entryLink(test)),
    el("p", {}, withCode(test.why.charAt(0).toUpperCase() + test.why.slice(1))),
    test.lead_up && leadUp,
    placeLink(test.place),
  );
}

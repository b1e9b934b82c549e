// The Balance panel: how much the selected entry helps in fights and checks, beside the built-in ones of its kind.

import { el } from "../static/dom.js";
import { barChart, JobPanel, selectedEntry } from "./job_panel.js";
import { project } from "./project.js";

/** @typedef {import("./engine.js").Json} Json */

const HINT =
  "Pick an entry, such as a spell, and weigh it. A hero fights with it and without it. That can take a minute.";
/** @type {Record<string, string>} */
const VERDICTS = { strong: "looks too strong", weak: "looks weak" };

/** @param {HTMLElement} element */
export function mount(element) {
  const panel = new JobPanel(draw);
  const runs = el(
    "select",
    {},
    el("option", { value: 100 }, "100 (quicker)"),
    el("option", { value: 300 }, "300 (surer)"),
  );
  const weigh = () => {
    const selection = selectedEntry();
    if (selection) panel.run({ do: "analysis.balance", selection, runs: Number(runs.value) });
    else panel.clear(HINT);
  };
  const button = el("button", { type: "button", class: "primary", onclick: weigh }, "Weigh this entry");
  element.append(
    el("div", { class: "job-form" }, el("label", { class: "ticked" }, "Fights", runs), button),
    panel.element,
  );
  // A result took long and names its entry, so it stays when another entry is selected.
  project.addEventListener("open", () => panel.clear(HINT));
  panel.clear(HINT);
}

/** @param {Json} reply */
function draw(reply) {
  if (!reply.kinds) return el("p", { class: "muted" }, `Weighed ${reply.done} of ${reply.total}…`);
  const { cost, ranked, unjudged, advice } = reply.kinds[0];
  const isOwn = (/** @type {Json} */ each) => each.id === reply.id;
  const [own, name] = [ranked.find(isOwn), reply.names[reply.id]];
  if (!own) return el("p", { class: "notice" }, `Could not judge ${name}: ${unjudged.find(isOwn)?.reason}`);
  const points = (/** @type {number} */ share) => (100 * share).toFixed(1);
  const best = Math.max(...ranked.map((/** @type {Json} */ each) => each.value_per_cost), 0.01);
  const rows = ranked.map((/** @type {Json} */ each) => ({
    label: reply.names[each.id] + (each.flag ? ` (${each.flag})` : ""),
    share: each.value_per_cost / best,
    value: points(each.value_per_cost),
    marked: each === own,
  }));
  const verdict = own.flag && el("strong", {}, `${name} ${VERDICTS[own.flag]}. `);
  const usual = ranked.length < 3 ? "has too few others to be compared with" : "does not stand out";
  const next = advice.find(isOwn)?.text.replace("`--runs`", "fights") ?? `${name} ${usual}.`;
  return [
    el("p", { class: own.flag ? "notice warn" : "notice" }, verdict, next),
    el(
      "p",
      {},
      `Without it the hero wins ${Math.round(100 * own.without)}% of fights. `,
      `It adds ${points(own.effect)} points to that, give or take ${points(own.error)}. `,
      `With what the hero has left, and checks outside fights, its value is ${points(own.value)} points.`,
    ),
    barChart(`Value in points${cost ? `, for each point of ${cost}` : ""}`, rows),
    el("p", { class: "muted" }, `Estimated from ${reply.runs} fights for each entry.`),
  ];
}

// Draws the report on the modes: the usual check's chance and cost at each difficulty, and the spread of its total.

import { el } from "../static/dom.js";

/** @typedef {import("./engine.js").Json} Json */

/** @param {Json} report */
export function drawModeReport(report) {
  /** @type {Json[]} */
  const modes = report.modes.filter((/** @type {Json} */ mode) => mode.checks.length > 0);
  const across = report.varied ? `, by ${report.varied.replaceAll("_", " ")}` : "";
  return [
    el("h3", {}, report.title),
    grid(`Chance of success${across}`, report.values, modes, (check) => {
      const column = el("span", { class: "chart-bar" });
      column.style.height = `${100 * check.chance}%`;
      return [el("span", { class: "chart-column", "aria-hidden": "true" }, column), marked(check, check.percent)];
    }),
    report.cost &&
      grid(report.cost_title, report.values, modes, (check) =>
        check.cost === null ? "–" : marked(check, check.cost.toFixed(1)),
      ),
    spread(report, modes),
    el(
      "ul",
      { class: "job-notes muted" },
      report.notes.map((/** @type {string} */ note) => el("li", {}, note)),
    ),
  ];
}

/**
 * @param {Json} check
 * @param {string} figure
 */
function marked(check, figure) {
  return check.runs ? `~${figure}` : figure;
}

/**
 * Makes a table with a row for each mode and a column for each difficulty.
 * @param {string} caption
 * @param {string[]} columns
 * @param {Json[]} modes
 * @param {(check: Json) => import("../static/dom.js").Child} cell
 */
function grid(caption, columns, modes, cell) {
  const headings = columns.map((column) => el("th", { scope: "col" }, column.replaceAll("_", " ")));
  const rows = modes.map((mode) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, mode.name),
      mode.checks.map((/** @type {Json} */ check) => el("td", {}, check ? cell(check) : "–")),
    ),
  );
  const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Mode"), headings));
  const table = el("table", { class: "mode-grid" }, el("caption", {}, caption), head, el("tbody", {}, rows));
  return el("div", { class: "mode-scroll", role: "group", "aria-label": caption, tabindex: 0 }, table);
}

/**
 * Makes a chart in which each mode's bar runs from its low total to its high one.
 * @param {Json} report
 * @param {Json[]} modes
 */
function spread(report, modes) {
  const checks = modes.flatMap(({ name, checks }) => (checks[report.middle] ? { name, ...checks[report.middle] } : []));
  const least = Math.min(...checks.map((check) => check.spread[0]));
  const width = Math.max(...checks.map((check) => check.spread[2])) - least + 1;
  const rows = checks.map((check) => {
    const [low, , high] = check.spread;
    const bar = el("span", { class: "chart-bar" });
    bar.style.marginLeft = `${(100 * (low - least)) / width}%`;
    bar.style.width = `${(100 * (high - low + 1)) / width}%`;
    const track = el("span", { class: "chart-track", "aria-hidden": "true" }, bar);
    const value = el("span", { class: "chart-value" }, marked(check, low === high ? `${low}` : `${low} to ${high}`));
    return el("tr", {}, el("th", { scope: "row" }, check.name), el("td", {}, el("div", {}, track, value)));
  });
  return (
    rows.length > 0 && el("table", { class: "chart" }, el("caption", {}, report.spread_title), el("tbody", {}, rows))
  );
}

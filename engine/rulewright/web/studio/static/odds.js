// The Odds panel: what the selected entry is likely to do, in this mode or in every mode.

import { el } from "../static/dom.js";
import { barChart, JobPanel, selectedEntry } from "./job_panel.js";
import { drawModeReport } from "./mode_report.js";
import { project } from "./project.js";
import { debounce } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

const PAUSE = 1200; // ms without an edit, after which the odds are counted again

/** @param {HTMLElement} element */
export function mount(element) {
  const panel = new JobPanel((reply) => (reply.spread_title ? drawModeReport(reply) : draw(reply)));
  const line = el("input", { spellcheck: "false", autocapitalize: "off" });
  const of = el("input", { spellcheck: "false", autocapitalize: "off", placeholder: "All that changes" });
  const everyMode = el("input", { type: "checkbox", onchange: () => count() });
  const form = el(
    "form",
    { class: "job-form" },
    el(
      "details",
      {},
      el("summary", {}, "Ask something else"),
      el("label", {}, "What is played", line),
      el("label", {}, "What to count", of),
      el("p", { class: "muted" }, "Such as result.success, a stat written as who.stat, or dice like 4d6kh3."),
    ),
    el("label", { class: "ticked" }, everyMode, "Compare every mode"),
    el("button", {}, "Count again"),
    el("button", { type: "button", onclick: () => reportOnModes() }, "Help me choose a mode"),
  );
  element.append(form, panel.element);
  /** The selection that the fields and the result are about. */
  let shown = "";
  let suggested = "";
  /** Whether the result is the report on the modes, which is too slow to count again after every edit. */
  let reporting = false;
  const draftKey = () => `odds ${shown}`;
  const typedLine = () => (line.value === suggested ? "" : line.value);

  async function count() {
    const selection = selectedEntry();
    reporting = false;
    if (!selection) return panel.clear("Pick an entry, such as a spell, to see its odds.");
    const reply = await panel.run({
      do: "analysis.odds",
      selection,
      line: typedLine(),
      of: of.value,
      every_mode: everyMode.checked,
    });
    if (reply?.suggested !== undefined) {
      if (!typedLine()) line.value = reply.suggested;
      suggested = reply.suggested;
    }
    if (reply && !reply.stopped) refreshSoon();
  }

  function reportOnModes() {
    reporting = true;
    panel.run({ do: "analysis.modes", selection: selectedEntry() ?? { scope: "", section: "pack" } });
  }

  function refresh() {
    if (element.hidden) return;
    const now = JSON.stringify(selectedEntry() ?? null);
    if (now !== shown) {
      shown = now;
      suggested = "";
      [line.value, of.value] = project.draft(draftKey()) ?? ["", ""];
      count();
    } else if (panel.outOfDate && !panel.busy && !reporting) count();
  }

  const refreshSoon = debounce(refresh, PAUSE);
  form.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    count();
  });
  form.addEventListener("input", () => {
    project.setDraft(draftKey(), typedLine() || of.value ? [typedLine(), of.value] : null);
  });
  project.addEventListener("open", () => {
    shown = "";
    panel.clear();
    refresh();
  });
  project.addEventListener("select", refresh);
  project.addEventListener("change", refreshSoon);
  element.addEventListener("show", refresh);
  refresh();
}

/** @param {Json} reply */
function draw(reply) {
  /** @type {Json[]} */
  const modes = reply.modes;
  const several = modes.length > 1 || reply.total > 1;
  /** @type {Json[]} */
  const charts = modes.flatMap((mode) =>
    mode.charts.map((/** @type {Json} */ chart) => ({ ...chart, mode: mode.name })),
  );
  const groups = [...new Set(charts.map((chart) => chart.of))].map((of) => charts.filter((chart) => chart.of === of));
  const notes = modes.flatMap((mode) =>
    [...mode.notes, ...(mode.error ? [mode.error] : [])].map((note) => (several ? `${mode.name}: ${note}` : note)),
  );
  const played = modes.find((mode) => mode.played)?.played;
  const finished = modes.slice(0, reply.done).flatMap((mode) => (mode.error ? [] : mode.name));
  const estimated = charts.find((chart) => chart.estimated_from)?.estimated_from.toLocaleString("en");
  return [
    played && el("p", {}, el("strong", {}, played), !several && modes[0].name && `, in the mode ${modes[0].name}`),
    estimated &&
      el(
        "p",
        { class: "notice warn" },
        `Too many ways to count exactly. Figures with “about” are estimates from ${estimated} tries.`,
      ),
    groups.map((group) => (several ? comparison(group, finished) : distribution(group[0], titleOf(group[0])))),
    notes.length > 0 &&
      el(
        "ul",
        { class: "job-notes muted" },
        notes.map((note) => el("li", {}, note)),
      ),
  ];
}

/** @param {Json} chart */
function titleOf(chart) {
  return chart.before === null ? chart.title : `${chart.title}, which starts at ${chart.before}`;
}

/**
 * @param {Json} chart
 * @param {string | number} figure
 */
function marked(chart, figure) {
  return chart.estimated_from ? `about ${figure}` : `${figure}`;
}

/**
 * Draws the chance of each value. In every such chart a full bar is 100%, so that charts can be compared by eye.
 * @param {Json} chart
 * @param {string} title
 */
function distribution(chart, title) {
  /** @type {Json[]} */
  const bars = chart.bars;
  const rows = bars.map((bar) => ({
    label: chart.yes_or_no ? "Chance" : bar.label,
    share: bar.chance,
    value: marked(chart, bar.percent),
  }));
  return barChart(chart.mean === null ? title : `${title} (on average ${marked(chart, chart.mean)} afterwards)`, rows);
}

/**
 * @param {Json[]} charts One question, in each mode in which it came up.
 * @param {string[]} modes The names of all that were counted.
 */
function comparison(charts, modes) {
  const others = modes.filter((name) => !charts.some((chart) => chart.mode === name));
  return [
    byMode(charts),
    others.length > 0 && el("p", { class: "muted" }, `No change was seen in: ${others.join(", ")}.`),
  ];
}

/** @param {Json[]} charts */
function byMode(charts) {
  const title = titleOf(charts[0]);
  if (charts[0].yes_or_no) {
    const rows = charts.map((each) => ({
      label: each.mode,
      share: each.bars[0].chance,
      value: marked(each, each.bars[0].percent),
    }));
    return barChart(title, rows);
  }
  const each = charts.map((chart) => distribution(chart, chart.mode));
  if (charts.some((chart) => chart.mean === null)) return [el("h3", {}, title), each];
  const most = Math.max(...charts.flatMap((chart) => [chart.farthest, Math.abs(chart.mean), chart.before ?? 0])) || 1;
  const rows = charts.map((chart) => ({
    label: chart.mode,
    share: Math.abs(chart.mean) / most,
    value: marked(chart, chart.mean),
  }));
  return [
    barChart(`${title} (the average afterwards; a full bar is ${most})`, rows),
    el("details", {}, el("summary", {}, "Each mode in full"), each),
  ];
}

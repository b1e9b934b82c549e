// What Odds and Balance share: a long job about the selected entry, with its progress, Stop, and a result that says
// when it is out of date.

import { el, fill } from "../static/dom.js";
import { project } from "./project.js";
import { errorNotice, staleNotice } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

export class JobPanel {
  /** @type {import("./engine.js").Job | undefined} */
  #job;
  #progress = el("progress", { "aria-label": "Progress" });
  #status = el("div", { role: "status" });
  #result = el("div", { class: "job-result" });
  #running = el("div", { class: "job-running", hidden: true });
  #draw;
  /** Whether the pack has changed since the last job began. */
  outOfDate = false;

  /** @param {(reply: Json) => unknown} draw Makes the nodes for a reply, or for a report of progress. */
  constructor(draw) {
    this.#draw = draw;
    fill(this.#running, this.#progress, el("button", { type: "button", onclick: () => this.#job?.stop() }, "Stop"));
    this.element = el("div", {}, this.#running, this.#status, this.#result);
    project.addEventListener("change", () => {
      this.outOfDate = true;
      if (this.#result.hasChildNodes()) this.#say(false);
    });
  }

  get busy() {
    return Boolean(this.#job);
  }

  /** @param {string} [hint] What to do next. */
  clear(hint) {
    this.#job?.stop();
    this.#job = undefined;
    this.#running.hidden = true;
    fill(this.#status);
    fill(this.#result);
    if (hint) fill(this.#status, el("p", { class: "muted" }, hint));
  }

  /**
   * Runs a job in place of any other. Gives its reply, or nothing if another has taken its place.
   * @param {Json} request
   * @returns {Promise<Json | undefined>}
   */
  async run(request) {
    this.clear();
    this.outOfDate = false;
    this.#running.hidden = false;
    this.#progress.removeAttribute("value");
    const job = jobOnLastGood(request, (/** @type {Json} */ progress) => {
      if (job !== this.#job) return;
      this.#progress.value = progress.done / progress.total;
      this.#show(progress);
    });
    this.#job = job;
    const reply = await job.result;
    if (job !== this.#job) return undefined;
    this.#job = undefined;
    this.#running.hidden = true;
    if (!reply.stopped) this.#show(reply);
    this.#say(reply.stopped);
    return reply;
  }

  /** @param {Json} reply */
  #show(reply) {
    const empty = reply.empty && el("p", { class: "muted" }, reply.empty);
    fill(this.#result, staleNotice(reply), reply.error ? errorNotice(reply) : empty || this.#draw(reply));
  }

  /** @param {boolean} stopped */
  #say(stopped) {
    fill(
      this.#status,
      stopped && el("p", { class: "notice" }, "Stopped before it was finished."),
      this.outOfDate &&
        el("p", { class: "notice warn" }, "Out of date: the pack has changed since this was worked out."),
    );
  }
}

/**
 * Starts a job. One about an entry is given the last version of the pack that worked, if this one has mistakes.
 * @param {Json} request
 * @param {(progress: Json) => void} onProgress
 * @returns {import("./engine.js").Job}
 */
function jobOnLastGood(request, onProgress) {
  const { selection } = request;
  if (!selection) return project.job(request, onProgress);
  /** @type {import("./engine.js").Job | undefined} */
  let job;
  let stopped = false;
  const result = project.ask({ do: "analysis.last_good", selection }).then(({ texts }) => {
    if (stopped) return { stopped };
    job = project.job({ ...request, last_good: texts ?? {} }, onProgress);
    return job.result;
  });
  const stop = () => {
    stopped = true;
    job?.stop();
  };
  return { result, stop };
}

/** Returns the selected entry or header, or nothing while a file is selected. */
export function selectedEntry() {
  return project.selection && "section" in project.selection ? project.selection : undefined;
}

/**
 * Makes a bar chart, as a table that a screen reader can read.
 * @param {string} caption
 * @param {{label: string, share: number, value: string, marked?: boolean}[]} rows `share` is from 0 to 1.
 */
export function barChart(caption, rows) {
  const lines = rows.map(({ label, share, value, marked }) => {
    const bar = el("span", { class: "chart-bar" });
    bar.style.width = `${100 * Math.max(0, share)}%`;
    const track = el("span", { class: "chart-track", "aria-hidden": "true" }, bar);
    const cell = el("td", {}, el("div", {}, track, el("span", { class: "chart-value" }, value)));
    return el("tr", { class: marked && "marked" }, el("th", { scope: "row" }, label), cell);
  });
  return el("table", { class: "chart" }, el("caption", {}, caption), el("tbody", {}, lines));
}

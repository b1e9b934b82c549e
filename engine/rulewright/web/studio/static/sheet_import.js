// Imports a spreadsheet, as a new pack or into the open one. It shows what would come of it before anything is added.

import { el, fill } from "../static/dom.js";
import { contentOf } from "./bytes.js";
import { ask, onFolder } from "./engine.js";
import { project } from "./project.js";
import { dialog, errorNotice, toast, withCode } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

const MAX_SIZE = 8_000_000; // bytes, as in the importer
const MOST_FINDINGS = 100;

/**
 * Shows the dialog. Gives `{error}` if it cannot be shown.
 * @param {File} file
 * @returns {Promise<Json>}
 */
export async function showSheetImport(file) {
  if (file.size > MAX_SIZE) return { error: "That spreadsheet is over 8 MB. Split it into several." };
  const [content, choices] = await Promise.all([contentOf(file), ask({ do: "starting.choices" })]);
  if (choices.error) return choices;
  /** @type {Json[]} */
  const rulesets = onFolder ? [] : choices.rulesets;
  const ruleset = el(
    "select",
    { name: "ruleset" },
    project.files.size > 0 && el("option", { value: "" }, `This pack, ${project.name}`),
    rulesets.map((each) => el("option", { value: each.id }, `A new pack for ${each.name}`)),
  );
  const kind = el("select", { name: "kind" });
  const patch = el("input", { type: "checkbox" });
  const result = el("div", { "aria-live": "polite" });
  const form = el(
    "form",
    { class: "sheet-import", onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    el("p", {}, "Each row becomes an entry. The headers name its fields, such as Name, Cost and Text."),
    el("label", {}, "Put the rows in", ruleset),
    el("label", {}, "The rows are", kind),
    el(
      "details",
      {},
      el("summary", {}, "Columns, sheet and encoding"),
      el("label", {}, "Columns", el("textarea", { name: "columns", rows: 2, placeholder: "text=Description" })),
      el("label", {}, "Sheet", el("input", { name: "sheet" })),
      el("label", {}, "Encoding", el("input", { name: "encoding", placeholder: "utf-8" })),
      el("label", { class: "ticked" }, patch, "Rows may change built-in entries"),
    ),
    result,
  );
  const box = dialog(`Import ${file.name}`, form);
  let latest = 0;

  /** @param {boolean} listKinds */
  async function refresh(listKinds) {
    const mine = ++latest;
    const send = (/** @type {Json} */ request) => (ruleset.value ? ask(request) : project.ask(request));
    fill(result, el("p", { class: "muted" }, "Reading the sheet…"));
    let reply = listKinds ? await send({ do: "spreadsheets.kinds", ruleset: ruleset.value }) : {};
    if (mine !== latest) return;
    if (reply.kinds) fillKinds(kind, reply.kinds, file.name);
    const settings = { ...Object.fromEntries(new FormData(form)), patch: patch.checked };
    if (!reply.error) reply = await send({ do: "spreadsheets.read", name: file.name, content, ...settings });
    if (mine === latest) fill(result, reply.error ? errorNotice(reply) : outcome(reply, () => add(reply)));
  }

  /** @param {Json} reply */
  async function add(reply) {
    box.close();
    if (ruleset.value) {
      await project.create(file.name.replace(/\.[^.]*$/, ""), { [reply.path]: reply.text });
    } else {
      project.apply({ [reply.path]: reply.text }, `Import ${file.name}`);
      project.select({ file: reply.path });
    }
    toast(`Added ${reply.summary}.`);
  }

  form.addEventListener("change", (/** @type {Event} */ event) => refresh(event.target === ruleset));
  refresh(true);
  return { opened: !ruleset.value };
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} kinds
 * @param {string} fileName A file called `Weapons.csv` is likely to hold weapons.
 */
function fillKinds(select, kinds, fileName) {
  const words = fileName.toLowerCase().split(/[^a-z]+/);
  fill(
    select,
    kinds.map((id) => el("option", { value: id, selected: words.includes(id) }, id.replaceAll("_", " "))),
  );
}

/**
 * @param {Json} reply
 * @param {() => void} onAdd
 */
function outcome(reply, onAdd) {
  /** @type {Json[]} */
  const findings = reply.findings;
  const bad = reply.left_out.length;
  const label = `Add ${reply.summary}${bad ? `, and leave out ${bad} bad ${bad > 1 ? "rows" : "row"}` : ""}`;
  const items = findings
    .slice(0, MOST_FINDINGS)
    .map((each) =>
      el(
        "li",
        { class: `notice ${each.severity === "error" ? "bad" : "warn"}` },
        el("strong", {}, each.severity === "error" ? "Mistake" : "Note", each.place && ` in ${each.place}`, ": "),
        withCode(each.message),
        el("div", {}, withCode(each.help)),
      ),
    );
  return [
    items.length > 0 && el("ul", { class: "sheet-findings", tabindex: 0, "aria-label": "Messages" }, items),
    findings.length > MOST_FINDINGS && el("p", {}, `There are ${findings.length - MOST_FINDINGS} more.`),
    reply.text
      ? el("button", { type: "button", class: "primary", onclick: onAdd }, label)
      : el("p", {}, "Nothing can be added yet. Mend the sheet, and open it again."),
  ];
}

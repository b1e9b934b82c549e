// The form for the selected entry, in the centre of the page.

import { el, fill } from "../static/dom.js";
import { otherField } from "./controls.js";
import { entryActions } from "./entry_actions.js";
import { FormField } from "./form_field.js";
import { liesIn } from "./problem_places.js";
import { project } from "./project.js";
import { debounce, errorNotice, withCode } from "./widgets.js";

/** @typedef {import("./value_controls.js").Spec} Spec */

const REFRESH_AFTER_MS = 100;
const NAMED_UNDER_MORE = 6; // folded fields that the line "More" names
const STALE =
  "A file has a mistake that stops it from being read, so parts of this form and its pickers are from the last version that could be.";

/** @param {HTMLElement} element */
export function mount(element) {
  const [head, notices, problems, body] = [el("header", { class: "form-head" }), el("div"), el("div"), el("div")];
  /** @type {Map<string, FormField>} */
  const fields = new Map();
  /** @type {any} The reply that the form shows. */
  let entry = null;
  let drawn = { selection: "", head: "", keys: "" };
  let latestRequest = 0;
  const flush = () => Promise.all([...fields.values()].map((field) => field.flush()));

  async function refresh() {
    const { selection } = project;
    if (element.hidden || "file" in selection) return;
    const request = ++latestRequest;
    const reply = await project.ask({ do: "forms.entry", selection });
    if (request !== latestRequest) return;
    fill(notices, errorNotice(reply), reply.stale && el("p", { class: "notice warn stale" }, STALE));
    body.inert = false;
    if (drawn.selection !== JSON.stringify([project.id, selection])) {
      drawn = { selection: JSON.stringify([project.id, selection]), head: "", keys: "" };
      clear();
      element.parentElement?.scrollTo(0, 0);
    }
    // With an error the fields stay, since what is typed in them is kept until the entry is back.
    if (reply.error) return;
    entry = reply;
    drawHead(selection);
    drawFields(selection);
    showProblems();
  }

  const refreshLater = debounce(refresh, REFRESH_AFTER_MS);
  /** A reply that is on its way is out of date by now. */
  function refreshSoon() {
    latestRequest++;
    refreshLater();
  }

  function clear() {
    flush();
    for (const field of fields.values()) field.destroy();
    fields.clear();
    entry = null;
    for (const part of [head, problems, body]) fill(part);
  }

  /** @param {any} selection */
  function drawHead(selection) {
    const now = JSON.stringify([entry.title, entry.pack, entry.removed, entry.places.length > 0, entry.campaigns]);
    if (now === drawn.head) return;
    drawn.head = now;
    const hadFocus = head.matches(":focus-within");
    const title = el("h2", { tabindex: -1 }, entry.title);
    const kind = el("p", { class: "muted" }, `${entry.singular} `, selection.id && el("code", {}, selection.id));
    fill(
      head,
      title,
      kind,
      entryActions(selection, () => entry, flush),
    );
    if (hadFocus) title.focus();
  }

  /** @param {any} selection */
  function drawFields(selection) {
    /** @type {Spec[]} */
    const declared = entry.removed ? [] : entry.fields;
    const others = Object.keys(entry.values).filter((key) => !declared.some((field) => field.key === key));
    // A key that the kind does not declare stays on the form while it is being emptied.
    const emptied = [...fields.keys()].filter((key) => !entry.removed && !declared.some((field) => field.key === key));
    const specs = [...declared, ...[...new Set([...emptied, ...others])].map(otherField)];
    /** @param {Spec} spec */
    const draw = (spec) => {
      const field = fields.get(spec.key) ?? new FormField(selection, spec, refreshSoon);
      fields.set(spec.key, field);
      field.update(spec, entry);
      return field.element;
    };
    for (const spec of specs) if (fields.has(spec.key)) draw(spec);
    /** @param {Spec} spec */
    const isInUse = ({ key }) => key in entry.values || project.draft(FormField.draftKey(selection, key));
    const keys = specs.map((spec) => spec.key).join();
    if (keys === drawn.keys && !specs.some((spec) => isInUse(spec) && !fields.has(spec.key))) return;
    drawn.keys = keys;
    const folded = specs.filter((spec) => spec.more && !isInUse(spec));
    const inside = el("div", { class: "fields" });
    const names = folded.slice(0, NAMED_UNDER_MORE).map((spec) => spec.label.toLowerCase());
    const hint = el("span", { class: "muted" }, names.join(", "), folded.length > names.length && "…");
    const more = el("details", { class: "more" }, el("summary", {}, "More ", hint), inside);
    more.addEventListener("toggle", () => inside.firstChild || fill(inside, folded.map(draw)));
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    const main = specs
      .filter((spec) => !folded.includes(spec))
      .map((spec) => fields.get(spec.key)?.element ?? draw(spec));
    fill(body, el("div", { class: "fields" }, main), folded.length > 0 && more);
    if (body.contains(focused)) focused.focus();
  }

  /** Puts each problem beside the innermost field that it lies in, or else at the top. */
  function showProblems() {
    if (!entry) return;
    for (const place of [problems, ...body.querySelectorAll(".field-problems")]) fill(place);
    const byPath = new Map(
      [...body.querySelectorAll("[data-path]")].map((each) => [each.getAttribute("data-path"), each]),
    );
    for (const problem of project.problems) {
      const around = entry.places.filter((/** @type {any} */ place) => liesIn(problem, place));
      if (around.length === 0) continue;
      const field = around.map((/** @type {any} */ place) => byPath.get(JSON.stringify(place.path))).findLast(Boolean);
      (field?.querySelector(":scope > .field-problems") ?? problems).append(problemNotice(problem));
    }
  }

  fill(element, el("div", { class: "entry-form", onfocusout: flush }, head, notices, problems, body));
  element.addEventListener("show", refresh);
  project.addEventListener("select", () => {
    // Nothing may be typed into the last entry's form while the next is on its way.
    body.inert = drawn.selection !== JSON.stringify([project.id, project.selection]);
    refresh();
  });
  project.addEventListener("change", refreshSoon);
  project.addEventListener("problems", showProblems);
}

/** @param {any} problem */
function problemNotice({ file, line, column, severity, message, help }) {
  const onclick = () => project.select({ file, line, column });
  return el(
    "p",
    { class: `notice form-problem ${severity === "error" ? "bad" : "warn"}` },
    el("strong", {}, severity === "error" ? "Mistake: " : "Warning: "),
    withCode([message, help].filter(Boolean).join("; ")),
    " ",
    el("button", { type: "button", class: "link", onclick }, `${file}, line ${line}, column ${column}`),
  );
}

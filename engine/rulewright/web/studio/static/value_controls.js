// The controls of a form that hold one value. `form_controls.py` describes each type.

import { el, fill } from "../static/dom.js";
import { codeEditor } from "./code_editor.js";
import { project } from "./project.js";
import { effectBuilder } from "./steps.js";

/**
 * @typedef {Record<string, any>} Spec A control or a field, as the engine describes it.
 * @typedef {{value: any, label: string, text: string}} Choice
 * @typedef {{element: HTMLElement, setValue?: (text: string) => void}} Control
 * @typedef {object} Slot Where a control stands in its entry.
 * @property {string} label
 * @property {(string | number)[]} path
 * @property {any} selection
 * @property {(value: any) => void} onChange Takes `undefined` for an empty control.
 * @property {(() => void)[]} cleanups Run when the control leaves the page.
 * @property {any} [fallback] What holds while the control is empty.
 * @property {string} [id] For the field's label. The help text has this id with `-help` after it.
 */

const LONGEST_MENU = 15; // choices, past which a picker is searched by typing
const DIE_SIDES = [4, 6, 8, 10, 12, 20, 100];
let lastId = 0;

export const newId = () => `field-${++lastId}`;

/** @param {Slot} slot */
const named = ({ id, label }) => ({ id, "aria-label": label, "aria-describedby": id && `${id}-help` });

/**
 * Returns typed text as YAML would read it: a whole number, a flag, or else text.
 * @param {string} text
 */
function scalar(text) {
  if (text.trim() === "") return undefined;
  return /^(0|-?[1-9]\d{0,14}|true|false)$/.test(text.trim()) ? JSON.parse(text) : text;
}

/** @param {string} text */
export function idFrom(text) {
  const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return letters.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "";
}

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function text(spec, value, slot) {
  const isProse = spec.type === "markdown" || String(value).includes("\n");
  const attributes = { ...named(slot), placeholder: slot.fallback, autocomplete: "off", rows: isProse && spec.rows };
  const input = el(isProse ? "textarea" : "input", attributes);
  input.value = value ?? "";
  input.oninput = () => {
    const typed = spec.makes_id ? idFrom(input.value) : input.value;
    slot.onChange(spec.reads_numbers ? scalar(typed) : typed || undefined);
  };
  return { element: input };
}

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function number(spec, value, slot) {
  if (value != null && typeof value !== "number") return text({ reads_numbers: true }, value, slot);
  const placeholder = typeof slot.fallback === "number" && slot.fallback;
  const input = el("input", { ...named(slot), type: "number", min: spec.min, max: spec.max, placeholder, value });
  input.oninput = () => input.validity.badInput || slot.onChange(scalar(input.value));
  return { element: input };
}

/** @param {Spec} _spec @param {any} value @param {Slot} slot @returns {Control} */
function flag(_spec, value, slot) {
  // A box cannot show both "no" and "as the default says".
  if (slot.fallback || (value != null && typeof value !== "boolean")) {
    const choices = [true, false].map((each) => ({ value: each, label: each ? "Yes" : "No", text: "" }));
    return choice({ choices }, value, slot);
  }
  const input = el("input", { ...named(slot), type: "checkbox", checked: value === true });
  input.onchange = () => slot.onChange(input.checked || undefined);
  return { element: input };
}

/** @param {Spec} spec @param {any} value @returns {Choice | undefined} */
export const choiceFor = (spec, value) =>
  spec.choices.find((/** @type {Choice} */ each) => String(each.value) === String(value));

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function choice(spec, value, slot) {
  const about = el("p", { class: "choice-text" });
  const describe = (/** @type {any} */ chosen) => fill(about, choiceFor(spec, chosen ?? slot.fallback)?.text);
  const onChange = (/** @type {any} */ chosen) => {
    describe(chosen);
    slot.onChange(chosen);
  };
  describe(value);
  const fallback = choiceFor(spec, slot.fallback)?.label;
  const empty = slot.fallback == null ? "—" : fallback ? `${fallback} (default)` : "(default)";
  return { element: el("div", { class: "choice" }, picker(spec, value, { ...slot, onChange }, empty), about) };
}

/**
 * Returns a menu, or for many choices a box that searches them as one types.
 * @param {Spec} spec
 * @param {any} value
 * @param {Slot} slot
 * @param {string} empty What it shows while nothing is chosen.
 * @param {boolean} [adds] It adds to a list, so a new word counts only once it is finished.
 * @returns {HTMLElement}
 */
export function picker(spec, value, slot, empty, adds = false) {
  /** @type {Choice[]} */
  const choices = [...spec.choices];
  if (value != null && !choiceFor(spec, value)) choices.push({ value, label: String(value), text: "" });
  const chosen = value == null ? undefined : choiceFor({ choices }, value);
  if (!spec.open && choices.length <= LONGEST_MENU) {
    const options = choices.map((each) => el("option", { selected: each === chosen }, each.label));
    const menu = el("select", named(slot), el("option", { value: "" }, empty), options);
    menu.onchange = () => slot.onChange(choices[menu.selectedIndex - 1]?.value);
    // On a closed menu an arrow key picks the next choice at once, and here that would add it.
    menu.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (!adds || !event.key.startsWith("Arrow") || !menu.showPicker) return;
      event.preventDefault();
      menu.showPicker();
    };
    return menu;
  }
  /** @type {Map<string, Choice>} */
  const byLabel = new Map();
  for (const each of choices) byLabel.set(byLabel.has(each.label) ? `${each.label} (${each.value})` : each.label, each);
  const options = [...byLabel.keys()].map((label) => el("option", { value: label }));
  const list = el("datalist", { id: newId() }, options);
  const placeholder = empty === "—" ? "Type to search" : empty;
  const input = el("input", { ...named(slot), list: list.id, placeholder, autocomplete: "off" });
  const draft = `search:${JSON.stringify([slot.selection, slot.path, slot.label])}`;
  input.value = project.draft(draft) ?? [...byLabel].find(([, each]) => each === chosen)?.[0] ?? "";
  const unclear = el("span", { class: "muted", role: "status" });
  const take = () => {
    const typed = input.value.trim();
    const matches = byLabel.has(typed) ? [typed] : matchesOf(typed, byLabel, spec.open);
    const found = matches.length === 1 ? byLabel.get(matches[0]) : undefined;
    const isUnclear = Boolean(typed) && !found && !spec.open;
    project.setDraft(draft, isUnclear ? input.value : null);
    const some = matches.slice(0, LONGEST_MENU).join(", ");
    fill(unclear, isUnclear && (some ? `Which one? ${some}.` : "Nothing has that name. Pick one from the list."));
    if (isUnclear) return;
    if (adds) input.value = "";
    else if (found && !spec.open) input.value = matches[0];
    if (typed || !adds) slot.onChange(found ? found.value : (spec.makes_id ? idFrom(typed) : typed) || undefined);
  };
  input.oninput = (/** @type {InputEvent} */ event) => {
    // A pick from the list is not typed, so it has no `inputType` or a special one.
    const isPicked = !event.inputType || event.inputType === "insertReplacementText";
    if (isPicked || (!adds && (spec.open || byLabel.has(input.value)))) take();
    else project.setDraft(draft, input.value || null);
  };
  input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // The focus may move to a new row, which must not get this Enter.
    event.preventDefault();
    take();
  };
  input.onchange = take;
  return el("span", { class: "picker" }, input, list, unclear);
}

/**
 * Lists the labels that fit typed text best: those that are it, or else start with it, or else hold it.
 * @param {string} typed
 * @param {Map<string, Choice>} byLabel
 * @param {boolean} onlyWhole Where a new word may be typed, the start of a known one is a word of its own.
 */
function matchesOf(typed, byLabel, onlyWhole) {
  const [wanted, labels] = [idFrom(typed), [...byLabel.keys()]];
  const whole = labels.filter((label) => [idFrom(label), String(byLabel.get(label)?.value)].includes(wanted));
  if (!wanted) return [];
  if (whole.length > 0 || onlyWhole) return whole;
  const starting = labels.filter((label) => idFrom(label).startsWith(wanted));
  return starting.length > 0 ? starting : labels.filter((label) => idFrom(label).includes(wanted));
}

/** @param {Spec} _spec @param {any} value @param {Slot} slot @returns {Control} */
function dice(_spec, value, slot) {
  const part = (/** @type {string} */ name, /** @type {object} */ more) =>
    el("input", { type: "number", "aria-label": `${slot.label}: ${name}`, ...more });
  const usual = DIE_SIDES.map((each) => el("option", { value: each }));
  const list = el("datalist", { id: newId() }, usual);
  const count = part("number of dice", { min: 0 });
  const sides = part("sides", { min: 2, list: list.id, placeholder: 6 });
  const plus = part("plus", { placeholder: 0 });
  const typed = el("input", { ...named(slot), value, placeholder: slot.fallback, autocomplete: "off" });
  const showParts = () => {
    const written = typed.value.replace(/\s/g, "");
    const [, many, faces, added] = /^(\d*)d(\d+)([+-]\d+)?$/i.exec(written) ?? [];
    [count.value, sides.value] = faces ? [many || "1", faces] : ["", ""];
    plus.value = String(Number(added ?? written) || "");
  };
  typed.oninput = () => {
    showParts();
    slot.onChange(scalar(typed.value));
  };
  for (const input of [count, sides, plus]) {
    input.oninput = () => {
      if (input === sides && sides.value && !count.value) count.value = "1";
      const added = Number(plus.value);
      const rolled = Number(count.value) > 0 ? `${count.value}d${sides.value || 6}` : "";
      typed.value = `${rolled}${rolled && added > 0 ? "+" : ""}${added || ""}`;
      slot.onChange(scalar(typed.value));
    };
  }
  showParts();
  const parts = el("span", {}, count, "d", sides, "+", plus, list);
  return { element: el("div", { class: "dice" }, parts, el("span", {}, "or type", typed)) };
}

/** @param {Spec} _spec @param {any} value @param {Slot} slot @returns {Control} */
function script(_spec, value, { label, selection, path, onChange, cleanups }) {
  const store = (/** @type {string} */ typed) => onChange(typed.trim() ? typed : undefined);
  const builder = effectBuilder({ label, selection, field: path, value: String(value ?? ""), onChange: store });
  cleanups.push(builder.destroy);
  return builder;
}

/** @param {Spec} _spec @param {any} value @param {Slot} slot @returns {Control} */
function expression(_spec, value, { label, selection, path, onChange, cleanups }) {
  const onInput = (/** @type {string} */ typed) => onChange(scalar(typed));
  const editor = codeEditor({ label, value: String(value ?? ""), onInput, place: { selection, field: path } });
  editor.element.classList.add("expression");
  cleanups.push(() => editor.destroy());
  return editor;
}

/** @param {Spec} _spec @param {any} value @param {Slot} slot @returns {Control} */
function yaml(_spec, value, slot) {
  const area = el("textarea", { ...named(slot), class: "yaml", spellcheck: "false", placeholder: "Written as YAML" });
  area.value = value?.["(yaml)"] ?? JSON.stringify(value) ?? "";
  if (value && typeof value === "object" && !("(yaml)" in value)) {
    const asJson = area.value;
    project.ask({ do: "forms.yaml", value }).then((reply) => {
      if (reply.text && area.value === asJson && document.activeElement !== area) area.value = reply.text;
    });
  }
  area.oninput = () => slot.onChange(area.value.trim() ? { "(yaml)": area.value } : undefined);
  return { element: area };
}

/** @type {Record<string, (spec: Spec, value: any, slot: Slot) => Control>} */
export const VALUE_CONTROLS = { text, markdown: text, number, flag, choice, dice, script, expression, yaml };

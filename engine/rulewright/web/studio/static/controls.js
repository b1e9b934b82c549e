// Draws a form's control for any value, and the controls that hold others: lists, mappings and records.

import { el, fill } from "../static/dom.js";
import { choiceFor, idFrom, newId, picker, VALUE_CONTROLS } from "./value_controls.js";
import { withCode } from "./widgets.js";

/**
 * @typedef {import("./value_controls.js").Spec} Spec
 * @typedef {import("./value_controls.js").Slot} Slot
 * @typedef {import("./value_controls.js").Control} Control
 */

const FOCUSABLE = "input, select, textarea, button, [contenteditable=true]";
const LONGEST_DEFAULT = 80; // characters, past which a default is folded away
/** @type {typeof VALUE_CONTROLS} */
const HOLDERS = { list, map, record, either };

/**
 * Lists the parts of an element that can take the focus.
 * @param {Element} element
 */
export const focusableIn = (element) => /** @type {HTMLInputElement[]} */ ([...element.querySelectorAll(FOCUSABLE)]);

/** @param {any} value */
const shapeOf = (value) => (Array.isArray(value) ? "list" : typeof value === "object" ? "map" : "text");

/**
 * Returns whether a control can show a value. One that cannot gives way to a YAML box, so that nothing is dropped.
 * @param {Spec} spec
 * @param {any} value
 * @returns {boolean}
 */
function fits(spec, value) {
  if (value == null) return true;
  if (value["(yaml)"] !== undefined) return false;
  const shape = shapeOf(value);
  if (spec.type === "either") return spec.options.some((/** @type {Spec} */ each) => fits(each.control, value));
  if (spec.type === "record") return shape === "map" || Boolean(spec.short?.[shape]);
  if (spec.type === "list" && spec.item.type === "choice" && shape === "list") {
    return value.every((/** @type {any} */ each) => fits(spec.item, each));
  }
  if (spec.type === "list") return shape === "list" || Boolean(spec.lone);
  return shape === (spec.type === "map" ? "map" : "text");
}

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function control(spec, value, slot) {
  const type = fits(spec, value) ? spec.type : "yaml";
  return (HOLDERS[type] ?? VALUE_CONTROLS[type])(spec, value ?? undefined, slot);
}

/** Returns the field for a key that the entry has, but its kind does not declare. @param {string} key @returns {Spec} */
export const otherField = (key) => ({ key, label: key, help: "", control: { type: "text", reads_numbers: true } });

/**
 * Returns a control with its label, its help, its default, and a place for its problems.
 * @param {Spec} field
 * @param {any} value
 * @param {Slot} slot
 * @returns {Control}
 */
export function labelled(field, value, slot) {
  const id = newId();
  const made = control(field.control, value, { ...slot, id, fallback: field.default_in_words ?? field.default });
  const hasInput = made.element.id === id || made.element.querySelector(`#${id}`);
  const title = el(hasInput ? "label" : "span", { class: "field-label", for: hasInput && id }, field.label);
  const element = el(
    "div",
    { class: `field field-${field.control.type}`, "data-path": JSON.stringify(slot.path) },
    el("div", { class: "field-head" }, title, field.needed && el("span", { class: "badge" }, "needed")),
    el("div", { class: "field-help", id: `${id}-help` }, withCode(field.help), defaultNote(field)),
    made.element,
    el("div", { class: "field-problems" }),
  );
  return { element, setValue: made.setValue };
}

/** @param {Spec} field */
function defaultNote({ key, default: value, default_in_words: words, control: spec }) {
  if (words) return ` If left empty: ${words}.`;
  if (value == null || key === "name" || (spec.choices && choiceFor(spec, value))) return null;
  const text = typeof value === "string" ? value.trim() : JSON.stringify(value);
  if (text.length <= LONGEST_DEFAULT) return [" If left empty: ", el("code", {}, text)];
  return el("details", {}, el("summary", {}, "What holds if this is left empty"), el("pre", { tabindex: 0 }, text));
}

/** @param {Slot} slot @param {string | number} step @param {string} label @param {Slot["onChange"]} onChange */
const inner = (slot, step, label, onChange) => {
  const { selection, cleanups } = slot;
  return { selection, cleanups, path: [...slot.path, step], label, onChange };
};

/** @param {string} sign @param {string} label @param {() => void} onclick */
const iconButton = (sign, label, onclick) =>
  el("button", { type: "button", class: "quiet icon", "aria-label": label, title: label, onclick }, sign);

/** @param {Slot} slot @param {() => void} onclick */
const addButton = (slot, onclick) =>
  el("button", { type: "button", class: "adder", "aria-label": `Add to ${slot.label}`, onclick }, "+ Add");

/** @param {Spec} spec @param {Slot} slot @param {any[]} taken @param {Slot["onChange"]} onChange */
function addPicker(spec, slot, taken, onChange) {
  const choices = spec.choices.filter((/** @type {Spec} */ each) => !taken.includes(each.value));
  if (choices.length === 0 && !spec.open)
    return taken.length === 0 && el("p", { class: "muted" }, "There are none to pick yet.");
  const place = { ...slot, id: undefined, label: `Add to ${slot.label}`, onChange };
  const empty = spec.open ? "Pick one or type a new one" : "Add…";
  return el("div", { class: "adder" }, picker({ ...spec, choices }, undefined, place, empty, true));
}

/** @param {Spec} spec */
const blankOf = (spec) => structuredClone(spec.blank ?? { list: [], map: {} }[/** @type {"map"} */ (spec.type)] ?? "");

/** Returns what stands for an emptied item of a list or a mapping. @param {Spec} spec */
const emptyOf = (spec) =>
  ({ flag: false, number: 0, list: [], map: {}, record: {} })[/** @type {"map"} */ (spec.type)] ?? "";

/**
 * Makes the element of a control that holds others. `redraw` is for when its rows come, go or move.
 * @param {Slot} slot
 * @param {() => any[]} rows
 */
function holder(slot, rows) {
  const element = el("div", { class: "holder", role: "group", "aria-label": slot.label, tabindex: -1 }, rows());
  /** @param {number} [focused] The row that gets the focus. The way to add one has it otherwise. */
  const redraw = (focused) => {
    fill(element, rows());
    const row = focused === undefined ? element.lastElementChild : element.children[focused];
    const target = focusableIn(element).find((each) => row?.contains(each));
    (target ?? element).focus();
    target?.select?.();
  };
  return { element, redraw };
}

/** @param {Slot} slot @param {any[]} content @param {any[]} buttons @param {boolean} isLarge */
function row(slot, content, buttons, isLarge) {
  const attributes = { class: isLarge ? "row large" : "row", "data-path": JSON.stringify(slot.path) };
  const problems = el("div", { class: "field-problems" });
  return el("div", attributes, el("div", { class: "row-body" }, content), el("span", {}, buttons), problems);
}

/** @param {Spec} spec */
const isLarge = (spec) => spec.type === "script" || spec.type in HOLDERS;

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function list(spec, value, slot) {
  const items = value === undefined ? [] : [value].flat();
  const isBare = () => spec.lone && !Array.isArray(value) && items.length === 1;
  const store = () => slot.onChange(items.length === 0 ? undefined : isBare() ? items[0] : [...items]);
  /** @param {number} at @param {number} removed @param {any[]} added @param {number} [focused] */
  const splice = (at, removed, added, focused) => {
    items.splice(at, removed, ...added);
    store();
    redraw(focused);
  };
  const chips = () => [
    ...items.map((item, at) => {
      const { label, text } = choiceFor(spec.item, item) ?? { label: String(item), text: "" };
      const remove = iconButton("×", `Remove ${label}`, () => splice(at, 1, []));
      return el("span", { class: "chip", title: text || null }, label, remove);
    }),
    addPicker(
      spec.item,
      slot,
      spec.repeats ? [] : items,
      (item) => item !== undefined && splice(items.length, 0, [item]),
    ),
  ];
  const rows = () => [
    ...items.map((item, at) => {
      const place = inner(slot, at, `${slot.label} ${at + 1}`, (changed) => {
        items[at] = changed ?? emptyOf(spec.item);
        store();
      });
      if (isBare()) place.path = slot.path;
      const buttons = [
        at > 0 &&
          iconButton("↑", `Move ${place.label} up`, () => splice(at - 1, 2, [items[at], items[at - 1]], at - 1)),
        iconButton("×", `Remove ${place.label}`, () => splice(at, 1, [])),
      ];
      return row(place, [control(spec.item, item, place).element], buttons, isLarge(spec.item));
    }),
    addButton(slot, () => splice(items.length, 0, [blankOf(spec.item)], items.length)),
  ];
  const areChoices = spec.item.choices && items.every((item) => shapeOf(item) === "text");
  const { element, redraw } = holder(slot, areChoices ? chips : rows);
  element.classList.toggle("chips", Boolean(areChoices));
  return { element };
}

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function map(spec, value, slot) {
  const pairs = Object.entries(value ?? {});
  if (spec.numbered) pairs.sort(([one], [other]) => Number.parseInt(one, 10) - Number.parseInt(other, 10));
  const keys = () => pairs.map(([key]) => key);
  const store = () => slot.onChange(pairs.length === 0 ? undefined : Object.fromEntries(pairs));
  const add = (/** @type {any} */ key) => {
    if (key === undefined || keys().includes(String(key))) return;
    pairs.push([String(key), blankOf(spec.item)]);
    store();
    redraw(pairs.length - 1);
  };
  const freeKey = () => {
    if (spec.numbered) return Math.max(0, ...(keys().join().match(/\d+/g) ?? []).map(Number)) + 1;
    const names = [spec.first_key ?? "new", ...pairs.map((_, at) => `${spec.first_key ?? "new"}_${at + 2}`)];
    return names.find((name) => !keys().includes(name));
  };
  /** @param {[string, any]} pair @param {Slot} place */
  const keyControl = (pair, place) => {
    if (spec.key.choices) {
      const known = choiceFor(spec.key, pair[0]);
      const about = el("div", { class: "field-help" }, withCode(known?.text ?? ""));
      return el("div", { class: "row-key" }, el("strong", {}, known?.label ?? pair[0]), about);
    }
    const input = el("input", { class: "row-key", "aria-label": `Name of ${place.label}`, value: pair[0] });
    input.oninput = () => {
      const key = spec.key.makes_id ? idFrom(input.value) : input.value.trim();
      const isTaken = pairs.some((other) => other !== pair && other[0] === key);
      input.setCustomValidity(isTaken ? "Another one has this name." : key ? "" : "Give it a name.");
      if (!input.reportValidity()) return;
      pair[0] = key;
      place.path[place.path.length - 1] = key;
      input.closest(".row")?.setAttribute("data-path", JSON.stringify(place.path));
      store();
    };
    input.onblur = () => {
      input.value = pair[0];
      input.setCustomValidity("");
    };
    return input;
  };
  const rows = () => [
    ...pairs.map((pair, at) => {
      const place = inner(slot, pair[0], `${slot.label}: ${pair[0]}`, (changed) => {
        pair[1] = changed ?? emptyOf(spec.item);
        store();
      });
      const remove = iconButton("×", `Remove ${place.label}`, () => {
        pairs.splice(at, 1);
        store();
        redraw();
      });
      const content = [keyControl(pair, place), control(spec.item, pair[1], place).element];
      return row(place, content, [remove], isLarge(spec.item));
    }),
    spec.key.choices ? addPicker(spec.key, slot, keys(), add) : addButton(slot, () => add(freeKey())),
  ];
  const { element, redraw } = holder(slot, rows);
  return { element };
}

/** Shows the fields that a record has or usually has, and a menu of the others.
 * @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function record(spec, value, slot) {
  const shortKey = value !== undefined && spec.short?.[shapeOf(value)];
  const values = shortKey ? { [shortKey]: value } : { ...value };
  /** @type {Spec[]} */
  const declared = spec.fields;
  const others = Object.keys(values).filter((key) => !declared.some((field) => field.key === key));
  const shown = [...declared.filter((field) => !field.more || field.key in values), ...others.map(otherField)];
  const store = () => {
    const keys = Object.keys(values);
    slot.onChange(keys.length === 0 ? undefined : keys.join() === shortKey ? values[shortKey] : { ...values });
  };
  const add = (/** @type {string | undefined} */ key) => {
    if (key === undefined || shown.some((field) => field.key === key)) return;
    shown.push(declared.find((field) => field.key === key) ?? otherField(key));
    redraw(shown.length - 1);
  };
  const rows = () => {
    const fields = shown.map((field) => {
      const place = inner(slot, field.key, `${slot.label}: ${field.label}`, (changed) => {
        if (changed === undefined) delete values[field.key];
        else values[field.key] = changed;
        store();
      });
      return labelled(field, values[field.key], place).element;
    });
    const choices = declared.filter((field) => !shown.includes(field)).map(({ key, label }) => ({ value: key, label }));
    const place = { ...slot, id: undefined, label: `Add a setting to ${slot.label}`, onChange: add };
    const more = picker({ choices, open: spec.open, makes_id: true }, undefined, place, "More settings…", true);
    return [...fields, choices.length > 0 && el("div", { class: "adder" }, more)];
  };
  const { element, redraw } = holder(slot, rows);
  element.classList.add("record");
  return { element };
}

/** @param {Spec} spec @param {any} value @param {Slot} slot @returns {Control} */
function either(spec, value, slot) {
  /** @type {Spec[]} */
  const options = spec.options;
  const values = options.map((each) => (fits(each.control, value) ? value : undefined));
  const menu = el(
    "select",
    { "aria-label": `Form of ${slot.label}` },
    options.map((each) => el("option", {}, each.label)),
  );
  const body = el("div");
  const draw = () => {
    const at = menu.selectedIndex;
    const onChange = (/** @type {any} */ changed) => {
      values[at] = changed;
      slot.onChange(changed);
    };
    fill(body, control(options[at].control, values[at], { ...slot, id: undefined, onChange }).element);
  };
  let shown = Math.max(
    0,
    values.findIndex((each) => each !== undefined),
  );
  menu.selectedIndex = shown;
  menu.onchange = () => {
    const spec = options[menu.selectedIndex].control;
    values[menu.selectedIndex] = reshaped(values[shown], spec) ?? values[menu.selectedIndex];
    shown = menu.selectedIndex;
    draw();
    if (values[shown] !== undefined) slot.onChange(values[shown]);
  };
  draw();
  return { element: el("div", { class: "holder" }, menu, body) };
}

/**
 * Turns a list into a mapping or back: a table's rows gain or lose their numbers, and words their labels.
 * @param {any} value
 * @param {Spec} spec
 */
function reshaped(value, spec) {
  if (spec.type === "map" && Array.isArray(value)) {
    return Object.fromEntries(value.map((item, at) => [spec.numbered ? at + 1 : item, item]));
  }
  if (spec.type !== "list" || shapeOf(value) !== "map") return undefined;
  if (spec.item.type !== "record") return Object.keys(value);
  const rows = Object.entries(value).sort(([one], [other]) => Number.parseInt(one, 10) - Number.parseInt(other, 10));
  return rows.map(([, item]) => item);
}

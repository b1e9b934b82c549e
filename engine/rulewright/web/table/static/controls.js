// One question, as the control that suits it.

import { el } from "../static/dom.js";
import { t } from "./language.js";
import { capital, card, fold, problem, ticked } from "./pieces.js";

const MOST_BUTTONS = 14; // more choices than this go in a menu
const MOST_NUMBERS = 21;
const MOST_REFUSED = 3;
const EXAMPLES = { rolls: t("Each face, such as 4, 6"), cards: t("Which card it is"), list: t("With commas between") };
let groups = 0;

/** Keeps `answers[asked.key]` as a line would write it, and then calls `changed`. */
export function control(asked, answers, changed = () => {}) {
  const set = (text) => {
    answers[asked.key] = text;
    changed();
  };
  const value = answers[asked.key] || asked.default;
  const id = `group-${++groups}`;
  return el(
    "fieldset",
    {},
    el("legend", { id }, asked.prompt),
    asked.help && el("p", { class: "muted help" }, asked.help),
    problem(asked.problem),
    input(asked, value, set, id),
    refusedChoices(asked.refused ?? []),
  );
}

/** The choices that cannot be made now, each with its reason. Many are folded away. */
function refusedChoices(refused) {
  const rows = refused.map(([, words, reason]) =>
    el("li", {}, el("button", { type: "button", disabled: true }, capital(words)), el("small", {}, ticked(reason))),
  );
  const list = rows.length > 0 && el("ul", { class: "refused" }, rows);
  return rows.length > MOST_REFUSED ? fold("refused", t("Not possible now: {count}", { count: rows.length }), false, list) : list;
}

/** Answers that nobody is asked for, folded away. */
export function extras(slots, answers, title, changed) {
  return (
    slots.length > 0 &&
    fold(
      "extras",
      title,
      false,
      slots.map((slot) => control(slot, answers, changed)),
    )
  );
}

/** The answers that differ from their defaults. */
export function given(slots, answers) {
  const pairs = slots.map((slot) => [slot.key, answers[slot.key], slot.default]);
  return Object.fromEntries(pairs.filter(([, text, usual]) => text && text !== usual));
}

function input(asked, value, set, id) {
  const { form, min, max } = asked;
  let choices = asked.choices.map(([text, words]) => [text, capital(words)]);
  if (form === "flag") choices.reverse();
  if (asked.default === "none" && form !== "list" && !choices.some(([text]) => text === "none")) {
    choices = [["none", t("None")], ...choices];
  }
  if (form === "number" && min !== null && max !== null && max - min < MOST_NUMBERS) {
    const numbers = Array.from({ length: max - min + 1 }, (_, at) => min + at);
    const signed = numbers.map((number) => [String(number), min < 0 && number > 0 ? `+${number}` : String(number)]);
    return [buttons(signed, "numbers", asked, value, set, id), buttons(choices, "", asked, value, set, id)];
  }
  if (form === "list" && choices.length) return ticks(choices, asked, value, set);
  if (form !== "choice" && form !== "flag") return box(asked, value, set, id);
  if (!choices.length && asked.refused?.length) return null;
  if (!choices.length) return el("p", { class: "muted" }, t("There is nothing that you know of to choose."));
  if (asked.cards || choices.length <= MOST_BUTTONS) return buttons(choices, "", asked, value, set, id);
  return menu(choices, asked, value, set, id);
}

function face(asked, text, words) {
  if (asked.cards) return card(words);
  const hint = Object.hasOwn(asked.hints ?? {}, text) && el("small", {}, asked.hints[text]);
  return el("span", { class: "face" }, words, hint);
}

function buttons(choices, look, asked, value, set, name) {
  const radio = (text) => ({
    type: "radio",
    name,
    checked: text === value,
    required: !asked.extra,
    onchange: () => set(text),
  });
  const picks = choices.map(([text, words]) => el("label", {}, el("input", radio(text)), face(asked, text, words)));
  return picks.length > 0 && el("div", { class: `picks ${asked.cards ? "hand" : look}` }, picks);
}

function ticks(choices, asked, value, set) {
  const chosen = (value ?? "").split(",");
  const boxes = choices.map(([text]) => el("input", { type: "checkbox", value: text, checked: chosen.includes(text) }));
  const onchange = () =>
    set(
      boxes
        .filter((box) => box.checked)
        .map((box) => box.value)
        .join(",") || "none",
    );
  const picks = choices.map(([text, words], at) => el("label", {}, boxes[at], face(asked, text, words)));
  return el("div", { class: `picks several ${asked.cards ? "hand" : ""}`, onchange }, picks);
}

function menu(choices, asked, value, set, id) {
  const hinted = (text, words) => (Object.hasOwn(asked.hints ?? {}, text) ? `${words} (${asked.hints[text]})` : words);
  return el(
    "select",
    { "aria-labelledby": id, required: !asked.extra, onchange: (event) => set(event.target.value) },
    el("option", { value: "" }, t("Choose…")),
    choices.map(([text, words]) => el("option", { value: text, selected: text === value }, hinted(text, words))),
  );
}

function box(asked, value, set, id) {
  const numeric = asked.form === "number" && !asked.choices.length;
  const names = asked.choices.length > 0 && `${id}-names`;
  const attributes = {
    type: numeric ? "number" : "text",
    min: numeric && asked.min,
    max: numeric && asked.max,
    value: value === "none" ? "" : value,
    list: names,
    required: asked.default === null && !asked.extra,
    placeholder: asked.default === "none" ? t("None") : EXAMPLES[asked.form],
    autocomplete: "off",
    maxlength: 2000,
    "aria-labelledby": id,
    oninput: (event) => set(event.target.value),
  };
  const options = asked.choices.map(([text, words]) => el("option", { value: text }, words));
  return [el("input", attributes), names && el("datalist", { id: names }, options)];
}

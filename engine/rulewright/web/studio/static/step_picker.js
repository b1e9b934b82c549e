// The dialogs in which a step, or a value for a blank, is picked.

import { el, fill } from "../static/dom.js";
import { project } from "./project.js";
import { dialog, errorNotice, withCode } from "./widgets.js";

/**
 * @typedef {{group: string, label: string, code: string, help?: string, start?: number, end?: number, is_several?: boolean, new_param?: string}} Offer
 * @typedef {(edit: () => Promise<any>) => Promise<void>} Attempt
 */

// A longer group shows only its first offers, until it is searched or opened.
const SHOWN_AT_FIRST = 8;
/** @type {Record<string, string>} */
const ENTRY_LABELS = { name: "Its name", number: "A number or dice", text: "The words", code: "Code" };

/**
 * Resolves to the reply of the edit that was made, or to null.
 * @param {Promise<any>} reply
 * @param {(offer: Offer) => Promise<any>} choose
 */
export function pickStep(reply, choose) {
  return picker("Add a step", reply, ({ offers }, attempt) => offerList(offers, attempt, choose));
}

/**
 * Resolves to the reply of the edit that was made, or to null.
 * @param {{title: string, reply: Promise<any>, draftKey: string, choose(offer: Offer): Promise<any>,
 *   type(entry: string, typed: string): Promise<any>}} options
 */
export function pickValue({ title, reply, draftKey, choose, type }) {
  return picker(`Change: ${title}`, reply, ({ offers, entry, typed, values, code }, attempt) => {
    /** @param {string} kind @param {string} text */
    const form = (kind, text) =>
      entryForm(kind, text, draftKey + kind, kind === "text" ? values : null, (words) => {
        return attempt(async () => {
          const edited = await type(kind, words);
          if (!edited.error) project.setDraft(draftKey + kind, null);
          return edited;
        });
      });
    return [
      entry && form(entry, typed),
      offers.length > 0 && offerList(offers, attempt, choose),
      code && el("details", {}, el("summary", {}, "Type it as code"), form("code", code)),
      !entry && !code && offers.length === 0 && el("p", {}, "There is nothing to add here. Change one of its blanks."),
    ];
  });
}

/**
 * Opens a dialog that stays until an edit succeeds, and shows why one did not.
 * @param {string} title
 * @param {Promise<any>} pending
 * @param {(reply: any, attempt: Attempt) => any} content
 * @returns {Promise<any>}
 */
function picker(title, pending, content) {
  const notice = el("div");
  const body = el("div", {}, el("p", { class: "muted", role: "status" }, "Looking for what fits…"));
  const node = dialog(title, notice, body);
  node.classList.add("step-picker");
  /** @type {any} */
  let edited = null;
  let isBusy = false;
  /** @type {Attempt} */
  async function attempt(edit) {
    if (isBusy) return;
    isBusy = true;
    edited = await edit();
    isBusy = false;
    if (!edited.error) return node.close();
    fill(notice, errorNotice(edited)).scrollIntoView({ block: "nearest" });
  }
  pending.then((reply) => {
    fill(body, errorNotice(reply) ?? content(reply, attempt));
    const first = /** @type {HTMLInputElement | null} */ (body.querySelector("input, textarea"));
    first?.focus();
    first?.select();
  });
  return new Promise((resolve) => node.addEventListener("close", () => resolve(edited)));
}

/** @param {Offer[]} offers @param {Attempt} attempt @param {(offer: Offer) => Promise<any>} choose */
function offerList(offers, attempt, choose) {
  const groups = el("div");
  const opened = new Set();
  const search = el("input", { type: "search", oninput: draw, onkeydown: takeFirst });

  /** @param {KeyboardEvent} event */
  function takeFirst(event) {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const first = groups.querySelector("button");
    if (event.key === "Enter") first?.click();
    else first?.focus();
  }

  /** @param {Offer} offer */
  function button(offer) {
    const help = offer.help && el("small", {}, withCode(offer.help.split(/(?<=\.)\s/)[0]));
    const onclick = () => attempt(() => choose(offer));
    return el("button", { type: "button", class: "step-offer", onclick }, offer.label, help);
  }

  /** @param {string} name @param {Offer[]} members */
  function group(name, members) {
    const shown = search.value || opened.has(name) ? members : members.slice(0, SHOWN_AT_FIRST);
    const buttons = el("div", { class: "step-offers" }, shown.map(button));
    const showAll = () => {
      opened.add(name);
      fill(buttons, members.map(button)).querySelectorAll("button")[shown.length].focus();
    };
    if (shown.length < members.length) {
      buttons.append(el("button", { type: "button", class: "quiet", onclick: showAll }, `Show all ${members.length}`));
    }
    return el("div", { role: "group", "aria-label": name }, el("h3", {}, name), buttons);
  }

  function draw() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = offers.filter(({ label, group, code }) =>
      words.every((/** @type {string} */ word) => `${label} ${group} ${code}`.toLowerCase().includes(word)),
    );
    const names = [...new Set(found.map((offer) => offer.group))];
    const inGroup = (/** @type {string} */ name) => found.filter((offer) => offer.group === name);
    const nothing = el("p", { role: "status" }, "Nothing that fits here has those words. Try fewer.");
    fill(groups, names.length > 0 ? names.map((name) => group(name, inGroup(name))) : nothing);
  }

  draw();
  return [el("label", { class: "step-entry" }, "Search", search), groups];
}

/**
 * A field for typing a blank's value. What is typed is kept as a draft until it is used.
 * @param {string} kind
 * @param {string} text
 * @param {string} draftKey
 * @param {{label: string, code: string}[] | null} values What can be put into a text.
 * @param {(typed: string) => void} submit
 */
function entryForm(kind, text, draftKey, values, submit) {
  /** @type {() => void} */
  const keep = () => project.setDraft(draftKey, input.value === text ? null : input.value);
  const input = el(values ? "textarea" : "input", { oninput: keep, autocomplete: "off", spellcheck: String(!!values) });
  input.value = project.draft(draftKey) ?? text;
  const choices = values?.map(({ label, code }) => el("option", { value: `{${code}}` }, label));
  const select = el("select", {}, choices);
  const putIn = () => {
    input.setRangeText(select.value, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.focus();
    keep();
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(input.value);
  };
  return el(
    "form",
    { class: "step-form", onsubmit },
    el("label", { class: `step-entry step-entry-${kind}` }, ENTRY_LABELS[kind], input),
    values && el("label", { class: "step-entry" }, "A value for the words", select),
    values && el("button", { type: "button", onclick: putIn }, "Put it in"),
    el("button", { type: "submit", class: "primary" }, "Use this"),
  );
}

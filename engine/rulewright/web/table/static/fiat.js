// The GM's fiat: a form for each verb, and the marks and the list of what is hidden from the players.

import { el } from "../static/dom.js";

/** @typedef {{fiat: string[], hidden: [label: string, name: string][]}} GmSection */

/** Names for the verbs that would say too little alone. @type {Record<string, string>} */
const TITLES = {
  set: "Change",
  add: "Add a condition",
  end: "End a condition",
  bring: "Bring in a copy",
  new: "New character",
  join: "Join the fight",
  roll: "Roll on a table",
};

/**
 * @param {GmSection} gm
 * @param {(who: string, action: string, title: string) => unknown} openForm
 */
export function fiatTools(gm, openForm) {
  const buttons = gm.fiat.map((verb) => {
    const title = TITLES[verb] ?? verb.charAt(0).toUpperCase() + verb.slice(1);
    return el("button", { "data-key": `fiat ${verb}`, onclick: () => openForm("gm", verb, title) }, title);
  });
  return [
    el("p", { class: "muted" }, "Change the game, whatever the rules say."),
    el("div", { class: "actions" }, buttons),
  ];
}

/**
 * @param {GmSection} gm
 * @param {(request: object) => unknown} attempt
 */
export function hiddenList(gm, attempt) {
  return gm.hidden.map(([label, name]) => {
    // After the first click of a double one, the next row moves up under the pointer.
    const onclick = (/** @type {MouseEvent} */ event) =>
      event.detail < 2 && attempt({ do: "play", line: `gm show ${label}` });
    const show = { class: "quiet", "aria-label": `Show ${name}`, "data-key": label, onclick };
    return el("div", { class: "heading" }, name, el("button", show, "Show"));
  });
}

/**
 * A badge for something that the players do not know of. It goes by its entry's label, or by its id and name.
 * @param {GmSection | undefined} gm
 * @param {{entry?: string, id?: string, name: string}} what
 */
export function hiddenMark(gm, { entry, id, name }) {
  const isHidden = gm?.hidden.some(
    ([label, called]) => label === entry || (label.endsWith(`.${id}`) && called === name),
  );
  return isHidden ? [" ", el("span", { class: "badge secret" }, "Hidden")] : [];
}

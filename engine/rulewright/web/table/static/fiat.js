// The GM's fiat: a form for each verb, and the list of what is hidden from the players.

import { el } from "../static/dom.js";
import { openForm } from "./forms.js";
import { capital } from "./pieces.js";
import { attempt } from "./play.js";

/** @param {{fiat: string[]}} gm */
export function fiatTools(gm) {
  const buttons = gm.fiat.map((verb) =>
    el("button", { "data-key": capital(verb), onclick: () => openForm("gm", verb, capital(verb)) }, capital(verb)),
  );
  return [
    el("p", { class: "muted" }, "Change the game, whatever the rules say."),
    el("div", { class: "actions" }, buttons),
  ];
}

/** @param {{hidden: [string, string][]}} gm */
export function hiddenList(gm) {
  return gm.hidden.map(([entry, name]) => {
    const onclick = () => attempt({ do: "play", line: `gm show ${entry}` });
    const show = { class: "quiet", "aria-label": `Show ${name}`, "data-key": entry, onclick };
    return el("div", { class: "heading" }, name, el("button", show, "Show"));
  });
}

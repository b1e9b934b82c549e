// Small things that every part of the page uses.

import { el, fill } from "../static/dom.js";
import { hiddenMark } from "./fiat.js";
import { t } from "./language.js";
import { ask, canMove, inStudio, screen } from "./link.js";

export const byId = (id) => document.getElementById(id);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const drawnFrom = new WeakMap();

/** Draws a node again only if its data has changed, so that focus and half-made choices survive. */
export function region(node, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return false;
  drawnFrom.set(node, key);
  const focused = node.contains(document.activeElement) && document.activeElement.dataset.key;
  const folds = new Map([...node.querySelectorAll("details[data-key]")].map((fold) => [fold.dataset.key, fold.open]));
  fill(node, draw());
  for (const each of node.querySelectorAll("[data-key]")) {
    if (folds.has(each.dataset.key)) each.open = folds.get(each.dataset.key);
    if (each.dataset.key === focused) each.focus({ preventScroll: true });
  }
  return true;
}

export function fold(key, title, open, ...children) {
  return el("details", { "data-key": key, open }, el("summary", { "data-key": `${key} title` }, title), children);
}

/** Tells whether this seat could make a move. A line that begins with a character is theirs, or the GM's to play. */
function isOwnMove(line) {
  const [first] = line.split(" ");
  const isAnothers = first === "gm" || screen.cast.some(({ ids }) => ids.includes(first));
  return screen.seat.gm || first === screen.seat.id || (screen.actors.length > 0 && !isAnothers);
}

/** The server's tree of text, `[tag, ...children]`, and `{move, text}` for a move that the text mentions. */
export function prose(tree) {
  return tree.map((node) => {
    if (typeof node === "string") return node;
    if (Array.isArray(node)) return el(node[0], {}, prose(node.slice(1)));
    if (!isOwnMove(node.move)) return node.text;
    // main.js opens the form, since the forms are themselves drawn with this module.
    return el("button", { type: "button", class: "move", "data-line": node.move }, node.text);
  });
}

/** A button that changes the game. It is not `disabled` while it must wait, which would take the focus from it. */
export function mover(attributes, label) {
  return el("button", { ...attributes, "data-moves": true, "aria-disabled": String(!canMove()) }, label);
}

let toastTimer;

export function toast(text, tone = "bad") {
  fill(byId("toast"), el("span", { class: `notice ${tone}` }, ticked(text)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 6000);
}

/** The engine's messages put names in `ticks`. */
export function ticked(text) {
  return capital(text)
    .split(/`([^`]+)`/)
    .map((piece, at) => (at % 2 ? el("code", {}, piece) : piece));
}

export function problem(text) {
  return text && el("p", { class: "notice bad problem" }, ticked(text));
}

export const dialog = document.querySelector("dialog");
dialog.addEventListener("close", () => dialog.open || fill(dialog));
dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
// The browser's Back closes the dialog. A frame shares the studio's history, so it leaves that alone.
addEventListener("popstate", () => history.state?.dialog || dialog.close());

/** Stays at the top of the dialog, to say that a question waits behind it. */
export const behindDialog = el("div", { class: "behind", role: "status" });

export function openDialog(title, ...children) {
  const heading = el("h2", { id: "dialog-title", tabindex: -1 }, title);
  const close = el("button", { class: "quiet", onclick: () => dialog.close() }, t("Close"));
  const paper = el("div", { class: "sheet-of-paper" }, el("div", { class: "heading" }, heading, close), children);
  fill(dialog, behindDialog, paper);
  // One entry serves every dialog. Going back from a script on each close would race with the next one to open.
  if (!inStudio && !history.state?.dialog) history.pushState({ dialog: true }, "");
  if (!dialog.open) dialog.showModal();
  heading.focus();
}

export function blurb({ facts, text }) {
  const badges = facts.map(([label, words]) => el("span", { class: "badge" }, `${label}: ${words}`));
  return el("div", { class: "prose" }, badges.length > 0 && el("p", { class: "row" }, badges), prose(text));
}

/** A name that can be tapped for what the rules say of it. An active condition may bring a `text` of its own. */
export function named({ name, entry, text }, tone = "") {
  if (!entry) return el("span", {}, name);
  const describe = async () => {
    if (text) return openDialog(name, el("p", {}, text));
    const reply = await ask({ do: "describe", entry });
    if (reply.error) return toast(reply.error);
    const blank = reply.text.length + reply.facts.length === 0;
    openDialog(reply.name, blank ? el("p", { class: "muted" }, t("The rules say no more of it.")) : blurb(reply));
  };
  const mark = hiddenMark(screen.gm, { entry, name });
  return el("button", { type: "button", class: `term ${tone}`, "data-key": entry, onclick: describe }, name, mark);
}

const SUITS = { "♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades" };
const CARD_NAMES = {
  clubs: (rank) => t("{rank} of clubs", { rank }),
  diamonds: (rank) => t("{rank} of diamonds", { rank }),
  hearts: (rank) => t("{rank} of hearts", { rank }),
  spades: (rank) => t("{rank} of spades", { rank }),
};

/** Anything that is kept in a pile. A name that ends in a suit is laid out as a playing card. */
export function card(name) {
  const [rank, suit] = [name.slice(0, -1), name.slice(-1)];
  if (!Object.hasOwn(SUITS, suit)) return el("span", { class: "card plain" }, name);
  const face = { class: `card ${SUITS[suit]}`, role: "img", "aria-label": CARD_NAMES[SUITS[suit]](rank) };
  // The selector keeps a phone from drawing the suit as an emoji.
  return el("span", face, el("b", {}, rank), el("i", {}, `${suit}\ufe0e`));
}

const COUNT_POLL = 400; // ms

/** Fills a node with the lines of a reply. While the server is counting, it asks again until the count is done. */
export async function showLines(node, reply) {
  const step = (text) => {
    const [, indent, words, source] = text.match(/^(\s*)(.*?)(?: {2}\[([^[]*)\])?$/s);
    const item = el("li", { class: indent && "step" }, ticked(words), source && el("small", { class: "muted" }, source));
    item.style.setProperty("--depth", indent.length / 2 - 1);
    return item;
  };
  const shown = reply.error ? problem(reply.error) : el("ul", { class: "why" }, reply.lines.map(step));
  const hasPlaces = shown.querySelector("small");
  const places = el("label", { class: "row muted places" }, el("input", { type: "checkbox" }), "Show where each rule is written");
  fill(node, shown, hasPlaces && places);
  if (!reply.counting) return;
  while (reply.counting && shown.isConnected) {
    await new Promise((resolve) => setTimeout(resolve, COUNT_POLL));
    reply = await ask({ do: "odds" });
  }
  if (shown.isConnected) showLines(node, reply);
}

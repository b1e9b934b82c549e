// The start screen: begin a pack, open one, or go back to one of your own.

import { el, fill } from "../static/dom.js";
import { ask, onFolder } from "./engine.js";
import { createFrom, droppedFiles, hasLink, openFiles, openLink, SHEET_ENDINGS } from "./opening.js";
import { project } from "./project.js";
import { byId, dialog, errorNotice, toast } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

const status = el("div", { role: "status", class: "start-status" });
/** @type {HTMLDialogElement | undefined} */
let screen;
let busy = false;

export function showStart() {
  if (screen?.isConnected) return;
  fill(status);
  const box = onFolder
    ? dialog("Import a spreadsheet", el("div", { class: "start" }, openSection(), status))
    : dialog("Make rules for your tabletop game", el("div", { class: "start" }, welcome()));
  box.classList.toggle("wide", !onFolder);
  // With no pack open there is nothing behind it to go back to.
  box.classList.toggle("start-only", !project.files.size);
  // The screen covers the header, so it borrows the bar that shows the engine's download.
  const loading = byId("loading");
  const home = loading.parentElement;
  status.before(loading);
  box.addEventListener("close", () => {
    home?.prepend(loading);
    if (!project.files.size) showStart();
  });
  screen = box;
}

/** Opens the pack that the page's address holds, as a new project. Says whether it did. */
export async function openLinkIfAny() {
  if (!hasLink()) return false;
  showStart();
  const opened = await attempt("Opening the pack in this link…", openLink);
  if (opened) toast("This is your own copy. Whoever sent the link will not see your changes.");
  return opened;
}

/**
 * Runs one way of starting, and shows its progress or its error on the start screen.
 * @param {string} doing
 * @param {() => Promise<Json>} work
 */
async function attempt(doing, work) {
  if (busy) return false;
  busy = true;
  fill(status, el("p", { class: "notice" }, doing));
  const reply = await work().finally(() => {
    busy = false;
  });
  if (reply.error) showStart();
  fill(status, reply.error && errorNotice(reply));
  if (reply.opened) screen?.close();
  return Boolean(reply.opened);
}

function welcome() {
  const about =
    "Write a spell, a class or a whole game. Try it at once, see its odds, print its card, and share it with a link. " +
    "You need no account and no programming, and your work stays in this browser.";
  return [el("p", { class: "start-about" }, about), status, ownSection(), newSection(), openSection()];
}

function newSection() {
  const name = el("input", { maxlength: 80, placeholder: "My Homebrew", autocomplete: "off" });
  const choices = el("div", { class: "start-choices" }, el("p", { class: "muted" }, "Getting the rules ready…"));
  const section = el("section", {}, el("h3", {}, "Start something new"), el("label", {}, "Name it", name), choices);
  const begin = (/** @type {string} */ ruleset) => () => start({ do: "starting.new", ruleset, name: name.value });
  ask({ do: "starting.choices" }).then((reply) => {
    if (reply.error) return fill(choices, errorNotice(reply));
    if (reply.examples) section.append(examples());
    return fill(
      choices,
      reply.rulesets.map((/** @type {Json} */ each) =>
        choice(`Add to ${each.name}`, `${each.text} Begin with ${each.kind}.`, begin(each.id)),
      ),
      choice("An empty game", "Your own rules from the ground up, with a few stats and actions to change.", begin("")),
    );
  });
  return section;
}

function examples() {
  const list = el("div", { class: "start-choices" }, el("p", { class: "muted" }, "Finding the examples…"));
  const details = el("details", {}, el("summary", {}, "Or start from an example"), list);
  const load = async () => {
    const reply = await ask({ do: "starting.examples" });
    const button = (/** @type {Json} */ each) =>
      choice(each.name, each.text, () => start({ do: "starting.example", id: each.id }));
    fill(list, reply.error ? errorNotice(reply) : reply.examples.map(button));
  };
  details.addEventListener("toggle", load, { once: true });
  return details;
}

/** @param {Json} request */
function start(request) {
  return attempt("Setting up your pack…", () => createFrom(request));
}

/**
 * @param {string} title
 * @param {string} text
 * @param {() => void} onclick
 */
function choice(title, text, onclick) {
  return el("button", { type: "button", onclick }, el("strong", {}, title), el("span", {}, text));
}

function openSection() {
  return el(
    "section",
    {},
    !onFolder && el("h3", {}, "Open what you have"),
    el(
      "div",
      { class: "start-open" },
      !onFolder && picker("A zip or a YAML file", { accept: ".zip,.yaml,.yml", multiple: true }),
      !onFolder && picker("A folder", { webkitdirectory: true }),
      picker("A spreadsheet", { accept: SHEET_ENDINGS }),
    ),
    el("p", { class: "muted" }, "You can also drop it on this page. The original is never changed."),
  );
}

/**
 * @param {string} label
 * @param {Record<string, string | boolean>} attributes
 */
function picker(label, attributes) {
  const input = el("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    const files = new Map([...(input.files ?? [])].map((file) => [file.webkitRelativePath || file.name, file]));
    input.value = "";
    attempt("Opening…", () => openFiles(files));
  });
  return [el("button", { type: "button", onclick: () => input.click() }, label), input];
}

function ownSection() {
  const section = el("section", { hidden: true });
  const refresh = async () => {
    const packs = await project.list();
    section.hidden = !packs.length;
    fill(
      section,
      el("h3", {}, "Your packs"),
      el(
        "ul",
        { class: "start-own" },
        packs.map((each) => ownPack(each, refresh)),
      ),
    );
  };
  refresh();
  return section;
}

/**
 * @param {{id: string, name: string, origin?: string, changed: number}} pack
 * @param {() => void} onDeleted
 */
function ownPack({ id, name: packName, origin, changed }, onDeleted) {
  const name = origin ? `${packName} (${origin})` : packName;
  const when = new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const open = async () => {
    await project.open(id);
    screen?.close();
  };
  const askToDelete = () => {
    const remove = async () => {
      await project.remove(id);
      box.close();
      screen?.classList.toggle("start-only", !project.files.size);
      onDeleted();
    };
    const box = dialog(
      `Delete ${name}?`,
      el(
        "p",
        {},
        "It is kept only in this browser, and this cannot be undone. Links and zips that you made still work.",
      ),
      el("button", { type: "button", autofocus: true, onclick: () => box.close() }, "Keep it"),
      " ",
      el("button", { type: "button", class: "bad", onclick: remove }, "Delete it"),
    );
  };
  return el(
    "li",
    {},
    el("button", { type: "button", onclick: open }, name, el("span", { class: "muted" }, when)),
    el("button", { type: "button", class: "quiet", "aria-label": `Delete ${name}`, onclick: askToDelete }, "Delete"),
  );
}

project.addEventListener("open", () => project.files.size && screen?.close());
addEventListener("hashchange", openLinkIfAny);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // This runs before an editor's own listener, which would paste the file's bytes in.
    event.preventDefault();
    event.stopPropagation();
    const files = droppedFiles(event.dataTransfer).catch(() => new Map());
    attempt("Opening…", async () => openFiles(await files));
  },
  { capture: true },
);

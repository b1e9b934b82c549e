// Tells the user how saving goes, and lets them choose between two versions of a file.

import { el, fill } from "../static/dom.js";
import { onFolder } from "./engine.js";
import { project } from "./project.js";
import { byId, dialog, download, toast, withCode } from "./widgets.js";

/** @typedef {import("./working_copy.js").Content | null} Version */

const ELSEWHERE = onFolder ? "in another editor or tab" : "in another tab";
let shownNotice = "";
/** @type {HTMLDialogElement | undefined} */
let comparison;

export function followSaving() {
  project.addEventListener("status", showStatus);
  project.addEventListener("open", () => fill(byId("outside-notice")));
  project.addEventListener("replaced", (event) => offerComparison(/** @type {CustomEvent} */ (event).detail));
  addEventListener("beforeunload", (event) => project.atRisk && event.preventDefault());
}

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick) => el("button", { type: "button", onclick }, label);

/** @param {string} tone @param {string} text @param {HTMLElement[]} buttons */
const notice = (tone, text, ...buttons) => el("div", { class: `notice ${tone}` }, el("p", {}, withCode(text)), buttons);

function showStatus() {
  const { copy, readOnly } = project;
  const [conflict] = copy?.conflicts ?? [];
  let status = onFolder ? "Saved" : "Saved in this browser";
  if (copy?.unsaved.size) status = "Saving…";
  if (copy?.failure || conflict) status = onFolder && !copy?.unsaved.size ? "Not connected" : "Not saved";
  byId("save-status").textContent = copy ? (readOnly ? "Read only" : status) : "";

  // An alert is read out each time that it is drawn.
  const wanted = JSON.stringify([conflict, copy?.failure, readOnly]);
  if (wanted === shownNotice) return;
  shownNotice = wanted;
  const choose = () => compareVersions(conflict, project.files.get(conflict) ?? null);
  const downloadZip = async () => (await import("./share.js")).downloadZip();
  fill(
    byId("save-notice"),
    readOnly && notice("", readOnly),
    copy?.failure && notice("bad", copy.failure, button("Download your work", downloadZip)),
    conflict &&
      notice("warn", `Nothing is saved until you choose a version of \`${conflict}\`.`, button("Choose", choose)),
  );
  if (conflict && !comparison?.open) choose();
}

/** @param {{path: string, mine: Version}} replaced */
function offerComparison({ path, mine }) {
  const buttons = [
    button("Compare", () => {
      node.remove();
      compareVersions(path, mine);
    }),
    button("Dismiss", () => node.remove()),
  ];
  const node = notice("", `\`${path}\` was changed ${ELSEWHERE}. This page now shows that version.`, ...buttons);
  node.dataset.path = path;
  const others = [...byId("outside-notice").children].filter((each) => each.getAttribute("data-path") !== path);
  fill(byId("outside-notice"), others, node);
}

/**
 * Shows this page's version of a file beside the other one, and keeps either or both.
 * @param {string} path
 * @param {Version} mine
 */
function compareVersions(path, mine) {
  const { copy } = project;
  const other = () => (copy?.conflicts.has(path) ? copy.stored.get(path)?.content : copy?.files.get(path)) ?? null;
  const theirs = other();
  /** @param {Version} kept @param {Version} dropped */
  const keep = (kept, dropped, both = false) => {
    node.close();
    // Either version may have changed while the user was reading.
    const latest = copy?.conflicts.has(path) ? (copy.files.get(path) ?? null) : mine;
    if (other() !== theirs || latest !== mine) return compareVersions(path, latest);
    project.keepVersion(path, kept, dropped);
    if (both && typeof mine === "string") keepCopy(path, mine);
  };
  const versions = el(
    "div",
    // The focus starts here, so that a key meant for the file presses no button.
    { class: "versions", tabindex: -1, autofocus: true },
    versionView("Your version", mine, theirs),
    versionView("The other version", theirs, mine),
  );
  const node = dialog(
    `Two versions of ${path}`,
    el("p", {}, `This file was changed here, and also ${ELSEWHERE}. The lines that differ are marked.`),
    versions,
    el(
      "div",
      { class: "dialog-buttons" },
      button("Keep mine", () => keep(mine, theirs)),
      button("Keep the other", () => keep(theirs, mine)),
      typeof mine === "string" && theirs !== null && button("Keep both", () => keep(theirs, mine, true)),
    ),
  );
  node.classList.add("wide");
  comparison = node;
  for (const text of node.querySelectorAll("pre")) text.scrollTop = (text.querySelector("mark")?.offsetTop ?? 0) - 60;
}

/** @param {string} title @param {Version} content @param {Version} other */
function versionView(title, content, other) {
  const heading = el("h3", {}, title);
  if (typeof content !== "string") return el("div", {}, heading, el("p", {}, content ? "A picture." : "Deleted."));
  const shared = new Set(typeof other === "string" ? other.split("\n") : []);
  const lines = content.split("\n").map((line) => [shared.has(line) ? line : el("mark", {}, line), "\n"]);
  return el("div", {}, heading, el("pre", { tabindex: 0, role: "group", "aria-label": title }, lines));
}

/**
 * Keeps a text beside its file. The copy is no YAML file, since the pack would then have each entry twice.
 * @param {string} path
 * @param {string} text
 */
function keepCopy(path, text) {
  const stem = `${path.replace(/\.\w+$/, "").replace(/^\./, "")}-my-version`;
  let name = `${stem}.txt`;
  for (let number = 2; project.files.has(name); number++) name = `${stem}-${number}.txt`;
  if (project.files.has(project.packPath)) download(name, text);
  else project.apply({ [name]: text }, `Add ${name}`);
  toast(`Your version is kept as \`${name}\`.`);
}

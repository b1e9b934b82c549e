// Starts the studio: connects to the engine, opens a project, and runs the header.

import { el } from "../static/dom.js";
import { connect, onFolder } from "./engine.js";
import { openFolder } from "./folder_store.js";
import { recallForTab } from "./local_storage.js";
import { mountPanels } from "./panels.js";
import { project } from "./project.js";
import { followSaving } from "./saving.js";
import { byId, debounce, errorNotice } from "./widgets.js";

const showStart = async () => (await import("./start.js")).showStart();
const showShare = async () => (await import("./share.js")).showShare();
/** @type {Promise<void> | undefined} */
let mounted;

function showHeader() {
  const isOpen = project.copy !== null;
  byId("studio").hidden = !isOpen;
  byId("skip-links").hidden = !isOpen;
  byId("show-share").toggleAttribute("disabled", !isOpen);
  byId("editors").toggleAttribute("disabled", Boolean(project.readOnly));
  byId("pack-name").textContent = project.name || "Rulewright studio";
  document.title = isOpen ? `${project.name} · Rulewright studio` : "Rulewright studio";
  showStep(byId("undo"), "Undo", project.history.done.at(-1)?.label);
  showStep(byId("redo"), "Redo", project.history.undone.at(-1)?.label);
}

/** @param {HTMLElement} button @param {string} verb @param {string} [label] */
function showStep(button, verb, label) {
  const title = label ? `${verb}: ${label}` : verb;
  if (button.title === title) return;
  button.title = title;
  button.toggleAttribute("disabled", !label);
  button.replaceChildren(verb, label ? el("span", {}, `: ${label}`) : "");
}

/** Takes the project's name from the pack's header. */
async function followName() {
  const { copy } = project;
  const { name } = await project.ask({ do: "files.about" });
  if (!copy || copy !== project.copy || !name || name === project.name) return;
  copy.store.name = name;
  showHeader();
  if (!onFolder) copy.save(true);
}

/**
 * Ctrl-Z undoes the last step, except in a text field, which has its own undo.
 * @param {KeyboardEvent} event
 */
function onShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const ownUndo = "textarea, input:not([type=checkbox], [type=radio]), [contenteditable], dialog";
  if (key === "s") project.copy?.save();
  else if (/** @type {Element} */ (event.target).closest(ownUndo)) return;
  else if (key === "y" || (key === "z" && event.shiftKey)) project.redo();
  else if (key === "z") project.undo();
  else return;
  event.preventDefault();
}

/** @param {import("./engine.js").Loading} progress */
function showProgress(progress) {
  const [words, bar] = byId("loading").children;
  words.textContent = progress.message;
  bar.setAttribute("value", String(progress.fraction));
}

async function openFirstProject() {
  if (onFolder) {
    byId("show-start").textContent = "Import";
    // It listens for dropped spreadsheets.
    await import("./start.js");
    await project.openStore(await openFolder());
    byId("show-start").hidden = Boolean(project.readOnly);
    return;
  }
  byId("show-start").hidden = false;
  const last = recallForTab("project");
  if (last) await project.open(last);
  const { openLinkIfAny } = await import("./start.js");
  if (!(await openLinkIfAny()) && !project.copy) await showStart();
}

function listen() {
  byId("undo").onclick = () => project.undo();
  byId("redo").onclick = () => project.redo();
  byId("show-start").onclick = showStart;
  byId("show-share").onclick = showShare;
  for (const link of byId("skip-links").querySelectorAll("a")) {
    // The address is left alone, since its fragment may hold a shared pack.
    link.onclick = (event) => {
      event.preventDefault();
      byId(link.hash.slice(1)).focus();
    };
  }
  document.addEventListener("keydown", onShortcut);
  project.addEventListener("status", showHeader);
  project.addEventListener("change", debounce(followName, 1000));
  project.addEventListener("open", () => {
    showHeader();
    mounted ??= mountPanels();
  });
  followSaving();
}

/** @param {Error} error */
function showFailure(error) {
  byId("notices").append(errorNotice({ error: `The studio could not start. ${error.message}` }) ?? "");
}

listen();
const opening = openFirstProject().catch(showFailure);
try {
  const reply = await connect(showProgress);
  if (reply.error) throw new Error(reply.error);
  byId("loading").hidden = true;
  // A link may wait for the user's answer, so only a folder's opening is waited for.
  if (onFolder) await opening;
  await mounted;
  document.documentElement.dataset.ready = "";
} catch (error) {
  byId("loading").hidden = true;
  showFailure(/** @type {Error} */ (error));
}

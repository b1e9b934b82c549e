// Loads the panels into their places, and shows those that the selection and the tabs call for.

import { el, fill } from "../static/dom.js";
import { recallForTab, rememberForTab } from "./local_storage.js";
import { project } from "./project.js";
import { byId, errorNotice } from "./widgets.js";

/** Each panel's module, by the id of its element. */
const PANELS = {
  outline: "./outline.js",
  "file-list": "./file_list.js",
  form: "./form.js",
  "file-editor": "./file_editor.js",
  problems: "./problems.js",
  "trial-panel": "./trial.js",
  "tests-panel": "./tests.js",
  "odds-panel": "./odds.js",
  "balance-panel": "./balance.js",
  "preview-panel": "./preview.js",
};
const TABS = { trial: "Try", tests: "Tests", odds: "Odds", balance: "Balance", preview: "Card and book" };

export async function mountPanels() {
  addTabs();
  showEditor();
  project.addEventListener("select", showEditor);
  await Promise.all(Object.entries(PANELS).map(([id, module]) => mountPanel(byId(id), module)));
}

/**
 * A panel that fails says so in its own place, and the others go on working.
 * @param {HTMLElement} element
 * @param {string} module
 */
async function mountPanel(element, module) {
  try {
    (await import(module)).mount(element);
    if (!element.hidden) element.dispatchEvent(new Event("show"));
  } catch (error) {
    const failure = { error: "This part of the studio did not load. Reload the page.", traceback: String(error) };
    fill(element, errorNotice(failure));
  }
}

/** @param {HTMLElement} element @param {boolean} shown */
function setShown(element, shown) {
  if (element.hidden !== shown) return;
  element.hidden = !shown;
  if (shown) element.dispatchEvent(new Event("show"));
}

function showEditor() {
  const isFile = "file" in project.selection;
  setShown(byId("form"), !isFile);
  setShown(byId("file-editor"), isFile);
}

function addTabs() {
  const names = Object.keys(TABS);
  for (const [name, label] of Object.entries(TABS)) {
    const [tab, panel, at] = [`${name}-tab`, `${name}-panel`, names.indexOf(name)];
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      byId(`${names.at(to)}-tab`).focus();
      byId(`${names.at(to)}-tab`).click();
    };
    const attributes = { id: tab, type: "button", role: "tab", "aria-controls": panel };
    byId("tool-tabs").append(el("button", { ...attributes, onkeydown, onclick: () => showTab(name) }, label));
    byId("tools").append(el("div", { id: panel, role: "tabpanel", "aria-labelledby": tab, tabindex: 0, hidden: true }));
  }
  showTab(names.find((name) => name === recallForTab("tab")) ?? names[0]);
}

/** @param {string} chosen */
function showTab(chosen) {
  rememberForTab("tab", chosen);
  for (const name of Object.keys(TABS)) {
    byId(`${name}-tab`).setAttribute("aria-selected", String(name === chosen));
    byId(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
    setShown(byId(`${name}-panel`), name === chosen);
  }
}

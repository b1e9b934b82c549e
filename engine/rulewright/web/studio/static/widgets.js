// Small parts that every panel of the studio uses.

import { el } from "../static/dom.js";

const TOAST_MS = 6000;
const MOST_PROBLEMS = 5;
const toastNode = byId("toast");
let toastTimer = 0;

/**
 * Opens a modal dialog with a Close button. It leaves the page when it closes.
 * @param {string} title
 * @param {...any} content
 * @returns {HTMLDialogElement}
 */
export function dialog(title, ...content) {
  const node = document.createElement("dialog");
  const close = el("button", { type: "button", class: "quiet dialog-close", onclick: () => node.close() }, "Close");
  // Close comes last, so that the focus starts in the content.
  node.append(el("h2", { class: "dialog-title" }, title), el("div", {}, content), close);
  node.setAttribute("aria-label", title);
  node.addEventListener("close", () => {
    node.remove();
    placeToast();
  });
  document.body.append(node);
  node.showModal();
  return node;
}

/**
 * Shows a short message for a few seconds, and has a screen reader say it.
 * @param {string} text
 */
export function toast(text) {
  placeToast();
  toastNode.replaceChildren(...withCode(text));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => toastNode.replaceChildren(), TOAST_MS);
}

/** All that is outside a modal dialog is covered and unspoken, so the toast goes into the topmost. */
function placeToast() {
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (toastNode.parentNode !== parent) parent.append(toastNode);
}

/**
 * Returns a notice if a reply describes the last version that had no mistakes, or else null.
 * @param {any} reply
 * @returns {HTMLElement | null}
 */
export function staleNotice(reply) {
  const text = "The pack has mistakes now, so this shows the last version that worked.";
  return reply?.stale ? el("p", { class: "notice warn stale" }, text) : null;
}

/**
 * Returns a notice of a reply's error, with the first of its problems, or null if it has none.
 * @param {any} reply
 * @returns {HTMLElement | null}
 */
export function errorNotice(reply) {
  if (!reply?.error) return null;
  /** @type {{file: string, line: number, column: number, message: string}[]} */
  const problems = reply.problems?.slice(0, MOST_PROBLEMS) ?? [];
  const items = problems.map(({ file, line, column, message }) =>
    el("li", {}, `${file}, line ${line}, column ${column}: `, withCode(message)),
  );
  return el(
    "div",
    { class: "notice bad", role: "alert" },
    withCode(reply.error),
    items.length > 0 && el("ul", {}, items),
    reply.traceback && el("details", {}, el("summary", {}, "Details for a bug report"), el("pre", {}, reply.traceback)),
  );
}

/**
 * Returns a message's parts, with what it holds in backticks set as code.
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
export function withCode(text) {
  return text.split(/`([^`\n]+)`/).map((part, at) => (at % 2 ? el("code", {}, part) : part));
}

/**
 * Returns a function that calls `action` once it has not been called for `ms` milliseconds.
 * @template {any[]} Arguments
 * @param {(...values: Arguments) => unknown} action
 * @param {number} ms
 * @returns {(...values: Arguments) => void}
 */
export function debounce(action, ms) {
  let timer = 0;
  return (...values) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => action(...values), ms);
  };
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {any} bytes A string, a Blob or an array of bytes.
 */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Returns an element of index.html.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

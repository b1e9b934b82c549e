// An editor for a script or a whole file: CodeMirror where it has been built, and otherwise a text area.

import { el } from "../static/dom.js";
import { difference } from "./text_offsets.js";

/**
 * @typedef {{file: string} | {selection: Record<string, any>, field: (string | number)[]}} Place
 * @typedef {{label: string, value: string, onInput: (text: string) => void, place: Place}} EditorOptions
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {(text: string) => void} setValue Keeps the caret by the text that it was at. It does not call `onInput`.
 * @property {(offset?: number) => void} focus Takes the focus, and moves the caret if it is given an offset.
 * @property {() => void} destroy
 */

// The bundle is absent unless the site has been built, and then this import fails.
const rich = await import("./rich_editor.js").catch(() => null);

/**
 * @param {EditorOptions} options
 * @returns {Editor}
 */
export function codeEditor(options) {
  const editor = (rich?.richEditor ?? plainEditor)(options);
  editor.element.classList.add("code-editor", "file" in options.place ? "whole-file" : "one-script");
  return editor;
}

/**
 * @param {EditorOptions} options
 * @returns {Editor}
 */
function plainEditor({ label, value, onInput }) {
  const area = el("textarea", {
    "aria-label": label,
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    rows: 6,
  });
  area.value = value;
  area.addEventListener("input", () => onInput(area.value));
  return {
    element: el("div", {}, area),
    setValue(text) {
      const { from, to, insert } = difference(area.value, text);
      if (text !== area.value) area.setRangeText(insert, from, to, "preserve");
    },
    focus(offset) {
      if (offset !== undefined) area.setSelectionRange(offset, offset);
      area.focus();
    },
    destroy() {},
  };
}

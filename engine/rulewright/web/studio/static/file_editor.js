// The centre of the page while a file is selected: its text in an editor, or its picture.

import { el, fill } from "../static/dom.js";
import { fromBase64 } from "./bytes.js";
import { codeEditor } from "./code_editor.js";
import { project } from "./project.js";
import { offsetAt } from "./text_offsets.js";
import { download } from "./widgets.js";

/** @param {HTMLElement} element */
export function mount(element) {
  /** @type {import("./code_editor.js").Editor | null} */
  let editor = null;
  /** @type {{file: string, content: unknown} | null} */
  let shown = null;
  /** @type {unknown} The selection whose line the caret has been taken to. */
  let followed = null;

  function refresh() {
    const { selection } = project;
    const file = selection?.file;
    if (element.hidden || !file) return;
    const content = project.files.get(file);
    if (editor && shown?.file === file && typeof content === "string") editor.setValue(content);
    else if (shown?.file !== file || shown?.content !== content) draw(file);
    shown = { file, content };
    if (selection !== followed && selection.line && typeof content === "string") {
      editor?.focus(offsetAt(content, selection.line, selection.column));
    }
    followed = selection;
  }

  /** @param {string} file */
  function draw(file) {
    const value = project.files.get(file);
    const onInput = (/** @type {string} */ text) => project.write(file, text);
    editor?.destroy();
    editor =
      typeof value === "string" ? codeEditor({ label: `Text of ${file}`, value, onInput, place: { file } }) : null;
    const gone = el("p", { class: "notice" }, "This file is no longer in the pack. Undo, or choose another file.");
    const body = editor?.element ?? (typeof value === "object" ? otherFile(file, value.base64) : gone);
    fill(element, el("div", { class: "file-editor" }, el("h2", {}, file), body));
  }

  project.addEventListener("open", () => {
    shown = null;
    refresh();
  });
  project.addEventListener("select", refresh);
  project.addEventListener("change", refresh);
  element.addEventListener("show", refresh);
  refresh();
}

/**
 * Shows a file that is not text: as a picture, if the browser can read it as one.
 * @param {string} file
 * @param {string} base64
 */
function otherFile(file, base64) {
  const bytes = fromBase64(base64);
  const size = `${Math.ceil(bytes.length / 1000).toLocaleString()} kB`;
  const about = el("p", {}, `This file (${size}) is not text, so it cannot be edited here. It stays with the pack.`);
  // A canvas needs no address, which the page's policy would have to allow.
  createImageBitmap(new Blob([bytes])).then(
    (picture) => {
      const { width, height } = picture;
      const canvas = el("canvas", { width, height, role: "img", "aria-label": `The picture ${file}` });
      canvas.getContext("2d")?.drawImage(picture, 0, 0);
      fill(about, `A picture, ${width} by ${height} pixels (${size}).`).before(canvas);
    },
    () => {},
  );
  const save = () => download(file.split("/").pop() ?? file, bytes);
  return el("div", {}, about, el("button", { type: "button", onclick: save }, "Download this file"));
}

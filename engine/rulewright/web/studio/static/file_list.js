// The list of the pack's files, with buttons to add, rename and delete one.

import { el, fill } from "../static/dom.js";
import { project } from "./project.js";
import { dialog, errorNotice, toast } from "./widgets.js";

/** @param {HTMLElement} element */
export function mount(element) {
  const list = el("div");
  const details = el("details", { open: "file" in project.selection }, el("summary", {}, "Files"), list);
  fill(element, details);
  let drawn = "";
  const draw = () => {
    const paths = [...project.files.keys()].sort(
      (a, b) => Number(a[0] === ".") - Number(b[0] === ".") || a.localeCompare(b),
    );
    const wanted = JSON.stringify([paths, project.selection.file, project.copy?.skipped]);
    if (wanted === drawn) return;
    drawn = wanted;
    const hadFocus = list.contains(document.activeElement);
    fill(list, contents(paths));
    if (hadFocus)
      /** @type {HTMLElement | null} */ (
        details.querySelector("[aria-current]") ?? details.querySelector("summary")
      )?.focus();
  };
  for (const type of ["select", "status"]) project.addEventListener(type, draw);
  draw();
}

/** @param {string[]} paths */
function contents(paths) {
  const { file } = project.selection;
  const skipped = project.copy?.skipped ?? [];
  const fixed = project.readOnly || project.files.has(project.packPath);
  const movable = !fixed && project.files.has(file) && !/^pack\.ya?ml$/i.test(file);
  /** @param {string} path */
  const item = (path) => {
    const onclick = () => project.select({ file: path });
    return el("li", {}, el("button", { type: "button", "aria-current": path === file && "true", onclick }, path));
  };
  /** @param {string} label @param {() => void} onclick */
  const action = (label, onclick) => el("button", { type: "button", class: "quiet", onclick }, label);
  return [
    el("ul", {}, paths.map(item)),
    skipped.length > 0 && el("p", { class: "muted" }, `Too large or locked, so left out: ${skipped.join(", ")}`),
    !fixed && action("New file", () => askForName("New file", "", addFile)),
    movable && action("Rename file", () => askForName("Rename file", file, (path) => renameFile(file, path))),
    movable && action("Delete file", () => deleteFile(file)),
  ];
}

/** @param {string} path */
function addFile(path) {
  project.apply({ [path]: "" }, `Add ${path}`);
  project.select({ file: path });
}

/** @param {string} from @param {string} to */
function renameFile(from, to) {
  project.apply({ [to]: project.files.get(from) ?? "", [from]: null }, `Rename ${from}`);
  project.select({ file: to });
}

/** @param {string} path */
function deleteFile(path) {
  project.apply({ [path]: null }, `Delete ${path}`);
  project.select(null);
  toast(`\`${path}\` is deleted. Undo brings it back.`);
}

/** @param {string} title @param {string} value @param {(path: string) => void} onName */
function askForName(title, value, onName) {
  const input = /** @type {HTMLInputElement} */ (el("input", { value, required: true, placeholder: "spells.yaml" }));
  const mistake = el("div");
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    const path = typed.includes(".") ? typed : `${typed}.yaml`;
    // Windows and macOS take names that differ only in case for one file.
    const taken = [...project.files.keys()].find((each) => each.toLowerCase() === path.toLowerCase());
    const reply = taken
      ? { error: `There is already a file called \`${taken}\`. Choose another name.` }
      : await project.ask({ do: "files.check_name", path });
    fill(mistake, errorNotice(reply));
    if (reply.error || !node.open) return;
    node.close();
    onName(path);
  };
  const buttons = el("div", { class: "dialog-buttons" }, el("button", { class: "primary" }, value ? "Rename" : "Add"));
  const node = dialog(
    title,
    el("form", { onsubmit }, el("label", { class: "file-name" }, "File name", input), mistake, buttons),
  );
}

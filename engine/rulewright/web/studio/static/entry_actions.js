// What can be done to a whole entry: add one, try it, copy, rename, delete or restore it.

import { el, fill } from "../static/dom.js";
import { project } from "./project.js";
import { byId, dialog, errorNotice, toast, withCode } from "./widgets.js";

const MOST_USES = 8; // that the warning before a deletion lists

/** @param {string} label @param {() => unknown} onclick @param {string} [style] */
const button = (label, onclick, style) => el("button", { type: "button", class: style, onclick }, label);

/** @param {string} label @param {HTMLElement} input */
const withLabel = (label, input) => el("label", { class: "dialog-field" }, el("span", {}, label), input);

/**
 * Opens a dialog whose button makes an edit. It stays open, with the reason, if the edit is refused.
 * @param {string} title
 * @param {string} verb
 * @param {any[]} content
 * @param {() => Record<string, any>} request
 */
function editDialog(title, verb, content, request) {
  const notice = el("div");
  const submit = el("button", { class: "primary" }, verb);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    submit.disabled = true;
    const reply = await project.edit(request());
    submit.disabled = false;
    fill(notice, errorNotice(reply));
    if (reply.error) return;
    opened.close();
    if (reply.note) toast(reply.note);
    byId("centre").focus();
  };
  const opened = dialog(
    title,
    el("form", { onsubmit }, content, notice, el("div", { class: "dialog-buttons" }, submit)),
  );
}

/**
 * Asks for a kind and a name, and adds the entry.
 * @param {{scope: string, name: string}[]} campaigns
 */
export async function showAdd(campaigns) {
  const current = campaigns.find((each) => each.scope === project.selection.scope);
  const reply = await project.ask({ do: "forms.kinds", scope: current?.scope });
  if (reply.error) return toast(reply.error);
  /** @type {any[]} */
  const kinds = reply.kinds;
  const name = el("input", { required: true, autocomplete: "off" });
  const places = [{ scope: "", name: "The pack, for every campaign" }, ...campaigns];
  const where = el(
    "select",
    {},
    places.map((each) => el("option", { value: each.scope }, each.name)),
  );
  const whereField = withLabel("Where", where);
  let chosen = kinds[0];
  const choose = (/** @type {any} */ kind) => {
    chosen = kind;
    where.value = kind.of_a_campaign ? ((current ?? campaigns[0])?.scope ?? "") : "";
    whereField.hidden = campaigns.length === 0 || ["campaign", "scenarios"].includes(kind.section);
  };
  const options = kinds.map((kind) => {
    const radio = el("input", { type: "radio", name: "kind", value: kind.section, checked: kind === chosen });
    radio.onchange = () => choose(kind);
    return el("label", {}, radio, el("strong", {}, kind.label), el("span", { class: "muted" }, withCode(kind.text)));
  });
  choose(chosen);
  const list = el("fieldset", { class: "kinds" }, el("legend", {}, "Kind"), el("div", {}, options));
  const request = () => ({ do: "forms.add", scope: where.value, section: chosen.section, name: name.value });
  editDialog("Add something", "Add", [list, withLabel("Name", name), whereField], request);
}

/**
 * Returns the buttons at the top of a form, and the notice for an entry of another pack.
 * @param {any} selection
 * @param {() => any} current Gives the latest reply to `forms.entry`.
 * @param {() => Promise<unknown>} flush Writes what has been typed.
 */
export function entryActions(selection, current, flush) {
  const { title, pack, removed, places, campaigns } = current();
  const restore = async () => {
    const reply = await project.edit({ do: "entries.restore", selection });
    if (reply.error) toast(reply.error);
  };
  if (removed)
    return [el("p", { class: "notice" }, "You have left this out of the game."), button("Bring it back", restore)];

  /** @param {string} verb @param {string} route @param {string} value @param {string} help */
  const askName = (verb, route, value, help) => {
    const name = el("input", { required: true, autocomplete: "off", value });
    const content = [withLabel("Name", name), el("p", { class: "muted" }, help)];
    editDialog(`${verb} ${title}`, verb, content, () => ({ do: route, selection, name: name.value }));
    name.select();
  };
  const tryIt = async () => {
    await flush();
    project.dispatchEvent(new Event("try"));
  };
  const showInFile = () => {
    const { file, start } = current().places[0];
    project.select({ file, line: start[0], column: start[1] });
  };
  const isPack = selection.section === "pack";
  const buttons = [
    !isPack && button("Try this", tryIt, "primary"),
    !isPack && button("Copy", () => askName("Copy", "entries.copy", `${title} 2`, "The copy is yours to change.")),
    selection.id &&
      !pack &&
      button("Rename", () => askName("Rename", "entries.rename", title, "Its uses are renamed too.")),
    !isPack &&
      button(pack ? "Leave out" : "Delete", () => confirmDeletion(selection, title, pack ? "Leave out" : "Delete")),
    pack && places.length > 0 && button("Put everything back", restore),
    places[0]?.file && button("Show in file", showInFile),
  ];
  return [el("div", { class: "form-actions" }, buttons), pack && patchNotice(selection, pack, campaigns)];
}

/** @param {any} selection @param {string} pack @param {Record<string, string>} campaigns */
function patchNotice(selection, pack, campaigns) {
  const places = Object.entries({ "": "your pack", ...campaigns });
  const options = places.map(([scope, name]) =>
    el("option", { value: scope, selected: scope === selection.scope }, name),
  );
  const where = el("select", { "aria-label": "Where the patch goes" }, options);
  where.onchange = () => project.select({ ...selection, scope: where.value });
  const start = `This comes from ${pack}, which stays as it is. A change here writes a patch in `;
  return el("p", { class: "notice patch-notice" }, start, places.length > 1 ? where : "your pack.");
}

/** @param {any} selection @param {string} title @param {string} verb */
async function confirmDeletion(selection, title, verb) {
  const request = { do: "entries.delete", selection };
  const reply = await project.ask(request);
  if (reply.error) return toast(reply.error);
  /** @type {{file: string, line: number}[]} */
  const uses = reply.uses ?? [];
  const listed = uses.slice(0, MOST_USES).map(({ file, line }) => el("li", {}, `${file}, line ${line}`));
  const count = uses.length === 1 ? "1 place, which" : `${uses.length} places, which`;
  const warning = el(
    "div",
    { class: "notice warn" },
    `It is used in ${count} will need mending:`,
    el("ul", {}, listed),
  );
  const content = [uses.length > 0 && warning, el("p", {}, "Undo brings it back.")];
  editDialog(`${verb} ${title}?`, verb, content, () => request);
}

// The form for an action. The server says which questions it has, given the answers so far.

import { el, fill } from "../static/dom.js";
import { control } from "./controls.js";
import { t } from "./language.js";
import { ask, move } from "./link.js";
import { blurb, dialog, fold, mover, openDialog, problem, prose, region, toast } from "./pieces.js";

let redrawOpenForm = null;

/** Brings the open form's choices and preview up to date, after the game has moved on. */
export function refreshForm() {
  redrawOpenForm?.();
}

/** What the move is sure to do, and what is left to chance or to others. `risks` show while their fields do not. */
function previewOf({ changes, uncertainty, refusal }, risks) {
  if (refusal) return problem(refusal);
  const items = changes.map((text) => el("li", {}, text));
  return [
    items.length > 0 && [el("h3", {}, t("As far as you know")), el("ul", {}, items)],
    uncertainty && el("p", { class: "muted" }, uncertainty),
    risks.map((text) => el("p", { class: "risk" }, text)),
  ];
}

/** Opens the form for a partial line, such as "cast shield", filled in with the answers that the line gives. */
export async function openLine(line, typeLine) {
  const start = await ask({ do: "read", line });
  if (start.typed) return typeLine(start.typed);
  return start.error ? toast(start.error) : openForm(start.who, start.action, start.title, start.answers);
}

export async function openForm(who, action, title, answers = {}) {
  const first = await ask({ do: "form", who, action, answers });
  if (first.error) return toast(first.error);
  const [asked, more, error] = [el("div"), el("div"), el("div", { role: "alert" })];
  const extras = fold("extras", t("More choices"), false, more);
  const preview = el("div", { class: "preview", role: "status" });
  const rows = new Map();
  let slots = [];
  let drawing = Promise.resolve();

  async function redraw() {
    const reply = await ask({ do: "form", who, action, answers });
    if (!reply.error) draw(reply);
  }

  function changed(slot) {
    // What was chosen further down may not be on offer any more.
    const later =
      slot.form === "choice" && !slot.extra ? slots.slice(slots.findIndex(({ key }) => key === slot.key) + 1) : [];
    for (const { key } of later.filter((each) => each.choices.length > 0 && !each.extra)) {
      delete answers[key];
      rows.get(key)?.remove();
      rows.delete(key);
    }
    fill(error);
    drawing = redraw();
  }

  function draw(form) {
    slots = form.slots;
    for (const [key, row] of rows) {
      if (slots.some((slot) => slot.key === key)) continue;
      row.remove();
      rows.delete(key);
    }
    for (const parent of [asked, more]) {
      slots
        .filter((slot) => slot.extra === (parent === more))
        .forEach(({ chosen, must_pick: mustPick, ...slot }, at) => {
          if (!rows.has(slot.key)) rows.set(slot.key, el("div", {}, el("div"), el("div", { class: "chosen" })));
          const row = rows.get(slot.key);
          if (slot.form === "choice" && slot.choices.length === 1 && !slot.extra && !mustPick)
            answers[slot.key] ??= slot.choices[0][0];
          region(row.firstChild, slot, () => control(slot, answers, () => changed(slot)));
          region(
            row.lastChild,
            chosen ?? null,
            () => chosen && chosen.text.length + chosen.facts.length > 0 && blurb(chosen),
          );
          // Moving a node that is already in place would take the focus from it.
          if (parent.children[at] !== row) parent.insertBefore(row, parent.children[at] ?? null);
        });
    }
    extras.hidden = !more.children.length;
    const changedExtras = slots.filter((slot) => slot.extra && answers[slot.key] && answers[slot.key] !== slot.default);
    const risks = changedExtras.map((slot) => slot.help).filter(Boolean);
    region(preview, [form.preview, risks], () => previewOf(form.preview, risks));
  }

  async function submit(event) {
    event.preventDefault();
    await drawing;
    if (!event.target.reportValidity()) return;
    const reply = await move({ do: "act", who, action, answers });
    if (reply?.error) fill(error, preview.textContent !== reply.error && problem(reply.error));
    else if (reply) dialog.close();
  }

  draw(first);
  // A line may have filled one in.
  extras.open = slots.some((slot) => slot.extra && answers[slot.key]);
  const go = el("div", { class: "confirm in-flow" }, error, mover({ class: "primary" }, t("Do it")));
  openDialog(
    title,
    el("form", { onsubmit: submit }, el("div", { class: "prose muted" }, prose(first.text)), asked, extras, preview, go),
  );
  redrawOpenForm = () => {
    if (go.isConnected) drawing = redraw();
  };
}

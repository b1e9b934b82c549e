// The effect builder: a script shown and edited as steps in words, with a switch to its text.

import { el, fill } from "../static/dom.js";
import { codeEditor } from "./code_editor.js";
import { project } from "./project.js";
import { stepList } from "./step_list.js";
import { pickStep, pickValue } from "./step_picker.js";
import { debounce, errorNotice } from "./widgets.js";

/** @typedef {import("./step_list.js").Wording} Wording */

// The engine links the pack again when the revision changes, which an edit to the steps alone does not call for.
let revision = String(Math.random());
let expectsOwnChange = false;
// A new parameter or a renamed entry changes how the steps read, and which have mistakes.
const refreshAll = debounce(() => {
  for (const builder of document.querySelectorAll(".effect-builder")) builder.dispatchEvent(new Event("refresh"));
}, 700);
for (const name of ["change", "open", "select"]) {
  project.addEventListener(name, () => {
    if (name !== "change" || !expectsOwnChange) revision = String(Math.random());
    if (name === "change" && !expectsOwnChange) refreshAll();
    expectsOwnChange = false;
  });
}

/**
 * @param {{label: string, selection: any, field: (string | number)[], value?: string, onChange(script: string): unknown}} options
 * @returns {{element: HTMLElement, setValue(script: string): void, destroy(): void}}
 */
export function effectBuilder({ label, selection, field, value, onChange }) {
  let script = value ?? "";
  let showsScript = false;
  let isEditing = false;
  let isDestroyed = false;
  /** @type {ReturnType<typeof codeEditor> | null} */
  let editor = null;
  const notice = el("div");
  const body = el("div");
  const switches = ["Steps", "Script"].map((name) =>
    el("button", { type: "button", onclick: () => (name === "Steps" ? showSteps() : showScript()) }, name),
  );
  const element = el(
    "div",
    { class: "effect-builder", role: "group", "aria-label": label },
    el("div", { class: "effect-switch" }, switches),
    notice,
    body,
  );

  /** @param {string} route @param {object} [more] */
  const ask = (route, more) => project.ask({ do: `steps.${route}`, selection, field, script, revision, ...more });

  /** @param {boolean} asScript */
  function setView(asScript) {
    showsScript = asScript;
    switches[0].setAttribute("aria-pressed", String(!asScript));
    switches[1].setAttribute("aria-pressed", String(asScript));
    editor?.destroy();
    editor = null;
    fill(notice);
  }

  /** @param {string} text */
  function store(text) {
    if (text === script) return;
    script = text;
    expectsOwnChange = true;
    onChange(text);
  }

  function showScript() {
    setView(true);
    editor = codeEditor({ label, value: script, onInput: store, place: { selection, field } });
    fill(body, editor.element);
  }

  async function showSteps() {
    const asked = script;
    const wasScript = showsScript;
    const reply = await ask("read");
    if (isDestroyed || asked !== script || wasScript !== showsScript) return;
    if (!reply.error) return draw(reply);
    if (!showsScript) showScript();
    fill(notice, errorNotice(reply));
  }

  /** @param {any} reply */
  function draw(reply) {
    setView(false);
    fill(body, stepList(reply.steps, reply.end, { add, change, act }));
    if (reply.steps.length === 0) body.prepend(el("p", { class: "muted" }, "Nothing happens yet. Add the first step."));
  }

  /**
   * Makes an edit, and puts the focus on what it made. Returns the reply, which may be an error.
   * @param {any} request
   */
  async function edit(request) {
    const asked = script;
    isEditing = true;
    const reply = await ask("edit", request);
    isEditing = false;
    if (asked !== script) return { error: "The script was changed meanwhile. Close this, and try again." };
    if (reply.error) return reply;
    draw(reply);
    store(reply.script);
    return reply;
  }

  /** Focuses the button at or after an offset of the script. @param {any} reply @param {string} [kind] */
  function focusOn(reply, kind = "[data-at]") {
    if (!reply || reply.error) return;
    const buttons = /** @type {HTMLElement[]} */ ([...body.querySelectorAll(kind)]);
    const later = buttons.filter((button) => Number(button.dataset.at) >= reply.at);
    later.sort((one, other) => Number(one.dataset.at) - Number(other.dataset.at));
    (later[0] ?? buttons.at(-1))?.focus();
  }

  /** @param {string} action @param {number} at */
  async function act(action, at) {
    // A second press would carry an offset into the text as it was before the first.
    if (isEditing) return;
    const reply = await edit({ edit: action, at });
    fill(notice, errorNotice(reply));
    focusOn(reply, action === "delete" ? undefined : `[data-action="${action}"]`);
  }

  /** @param {number} at */
  async function add(at) {
    if (isEditing) return;
    focusOn(await pickStep(ask("steps", { at }), (offer) => choose(offer, { edit: "insert", at })));
  }

  /** @param {Wording} wording */
  async function change(wording) {
    if (isEditing) return;
    const { start, end } = wording;
    const edited = await pickValue({
      title: wording.words,
      reply: ask("values", { start, end }),
      draftKey: JSON.stringify(["step", selection, field, start, wording.words]),
      choose: (offer) => choose(offer, { edit: "replace", start: offer.start, end: offer.end }),
      type: (entry, typed) => edit({ edit: "type", start, end, entry, typed }),
    });
    focusOn(edited);
  }

  /** @param {import("./step_picker.js").Offer} offer @param {object} request */
  async function choose({ code, new_param, is_several }, request) {
    if (new_param) {
      const param = { type: is_several ? "list of character" : "character", prompt: "At whom?" };
      const added = await project.edit({ do: "entries.set", selection, field: ["params", new_param], value: param });
      if (added.error) return added;
      revision = String(Math.random());
    }
    const reply = await edit({ ...request, code });
    if (new_param && !reply.error) project.joinNextChange();
    return reply;
  }

  element.addEventListener("refresh", async () => {
    const asked = script;
    if (showsScript || !script) return;
    const reply = await ask("read");
    const isInUse = element.contains(document.activeElement) || document.querySelector("dialog[open]");
    if (!reply.error && !isInUse && !showsScript && asked === script) draw(reply);
  });
  setView(false);
  showSteps();
  return {
    element,
    setValue(text) {
      // YAML may store a script with a line end more or less.
      if ((text ?? "").trimEnd() === script.trimEnd()) return;
      script = text ?? "";
      if (editor) editor.setValue(script);
      else showSteps();
    },
    destroy() {
      isDestroyed = true;
      editor?.destroy();
      editor = null;
    },
  };
}

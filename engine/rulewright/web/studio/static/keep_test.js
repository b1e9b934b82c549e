// The dialog that keeps a trial as a test: its name, and which of the things that happened it is to check.

import { el, fill } from "../static/dom.js";
import { project } from "./project.js";
import { dialog, errorNotice, toast } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */

const TITLE = "Keep as a test";

/** @param {Json} trial */
export async function keepAsTest(trial) {
  const proposed = await project.ask({ do: "trials.propose", trial });
  if (proposed.error) {
    dialog(TITLE, errorNotice(proposed));
    return;
  }
  const nameKey = `test name ${JSON.stringify(trial.selection)}`;
  const oninput = () => project.setDraft(nameKey, name.value);
  /** @type {HTMLInputElement} */
  const name = el("input", { value: project.draft(nameKey) ?? proposed.name, required: true, oninput });
  const error = el("div");
  const keep = el("button", { class: "primary" }, "Keep");
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const unticked = [...form.querySelectorAll("input[type=checkbox]:not(:checked)")].map((box) =>
      JSON.parse(/** @type {HTMLInputElement} */ (box).value),
    );
    keep.disabled = true;
    const reply = await project.edit({ do: "trials.keep", trial, name: name.value, unticked });
    keep.disabled = false;
    fill(error, errorNotice(reply));
    if (reply.error) return;
    project.setDraft(nameKey, null);
    box.close();
    toast(`Kept “${name.value}”. You will find it under Tests.`);
  };
  const help = "A test plays the same moves with the same dice, and fails if anything ticked comes out otherwise.";
  const form = el(
    "form",
    { class: "keep-test", onsubmit },
    el("label", {}, "Name of the test", name),
    el("p", { class: "muted" }, help),
    proposed.steps.map(step),
    error,
    keep,
  );
  const box = dialog(TITLE, form);
  name.select();
}

/** @param {{do: string, expect: [string, string][], refused?: string}} step @param {number} at */
function step({ do: line, expect, refused }, at) {
  const ticks = expect.map(([claim, words]) =>
    el("label", {}, el("input", { type: "checkbox", checked: true, value: JSON.stringify([at, claim]) }), words),
  );
  const legend = el("legend", {}, "After ", el("code", {}, line));
  return (
    (refused || ticks.length > 0) && el("fieldset", {}, legend, ticks, refused && el("p", {}, `Refused: ${refused}`))
  );
}

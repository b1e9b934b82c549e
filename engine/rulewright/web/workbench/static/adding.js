// The form that adds an entry.

import { byId, show } from "./parts.js";

const [dialog, form] = [byId("adding"), byId("add")];

/** Draws the chosen kind's form from the pack as it is now. What was typed under the same key stays. */
async function draw() {
  const typed = new FormData(form);
  byId("proposal").replaceChildren();
  if (!(await show("fields", "form", { kind: byId("kind").value }, "GET"))) return;
  for (const box of byId("fields").querySelectorAll("[name]")) box.value = typed.get(box.name) ?? "";
  byId("write").hidden = Boolean(byId("why-not"));
}

function markMistakes() {
  for (const note of form.querySelectorAll(".wrong")) note.replaceChildren();
  for (const box of form.querySelectorAll("[aria-invalid]")) box.removeAttribute("aria-invalid");
  for (const said of byId("proposal").querySelectorAll("[data-key]")) {
    const box = byId(`field-${said.dataset.key}`);
    box?.setAttribute("aria-invalid", "true");
    box?.closest("details")?.setAttribute("open", "");
    byId(`wrong-${said.dataset.key}`)?.append(said.cloneNode(true));
  }
}

byId("open-form").addEventListener("click", () => {
  byId("added").replaceChildren();
  dialog.showModal();
  draw();
});
byId("close-form").addEventListener("click", () => dialog.close());
byId("kind").addEventListener("change", draw);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (byId("proposal").hasAttribute("aria-busy")) return;
  await show("proposal", "add", new FormData(form, event.submitter));
  markMistakes();
  if (byId("proposal").querySelector("[data-wrote]")) {
    byId("fields").replaceChildren();
    dialog.close();
    byId("added").replaceChildren(...byId("proposal").children);
  } else {
    const wrong = form.querySelector("[aria-invalid]");
    wrong ? wrong.focus() : byId("proposal").scrollIntoView({ block: "center" });
  }
});

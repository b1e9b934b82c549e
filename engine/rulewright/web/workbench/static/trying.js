// The try-it box and the chart. The lines live here, and the server plays them all again each time.

import { byId, show } from "./parts.js";

let lines = [];
let reroll = 0;
// Whether the chart shows the author's own question, which a scenario's must then not replace.
let ownQuestion = false;

const asked = () => ({ start: byId("start").value, cast: byId("cast").value, mode: byId("mode").value, reroll });

async function play() {
  byId("typed-cast").hidden = byId("start").value !== "typed";
  if (!(await show("trial", "try", { ...asked(), lines: lines.join("\n") }))) return;
  const steps = byId("trial").querySelector(".steps");
  steps?.scrollTo(0, steps.scrollHeight);
  byId("last-said").textContent = byId("trial").querySelector(".steps > :last-child .said")?.textContent ?? "";
}

async function count() {
  const question = { ...asked(), line: byId("odds-line").value.trim(), of: byId("of").value.trim() };
  if (!question.line && !question.of) return byId("chart").replaceChildren();
  if ((await show("chart", "odds", question)) && byId("slow")) show("chart", "odds", { ...question, patient: true });
}

/** Brings both up to date with the pack. */
export function refresh() {
  if (!ownQuestion) {
    const { line, of } = byId("start").selectedOptions[0].dataset;
    [byId("odds-line").value, byId("of").value] = [line, of];
  }
  play();
  count();
}

function restart(withLines) {
  const written = byId("start").selectedOptions[0].dataset.lines;
  lines = withLines && written ? written.split("\n") : [];
  reroll = 0;
  ownQuestion = false;
  refresh();
}

function onClick(id, change) {
  byId(id).addEventListener("click", () => {
    change();
    play();
  });
}

onClick("undo", () => lines.pop());
onClick("reroll", () => reroll++);
onClick("restart", () => (lines = []));
byId("start").addEventListener("change", () => restart(false));
byId("mode").addEventListener("change", play);
byId("cast").addEventListener("change", refresh);
byId("odds").addEventListener("input", () => (ownQuestion = true));

byId("odds").addEventListener("submit", (event) => {
  event.preventDefault();
  count();
});

byId("try").addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = byId("line").value.trim();
  if (!line) return;
  // A line that was invalid changed nothing, so its correction takes its place.
  if (byId("trial").querySelector(":not([aria-busy]) > .steps > .invalid:last-child")) lines.pop();
  lines.push(line);
  byId("line").value = "";
  await play();
  if (byId("trial").querySelector(".steps > .invalid:last-child")) byId("line").value ||= line;
});

byId("scenarios").addEventListener("click", ({ target }) => {
  if (!target.dataset.start) return;
  byId("start").value = target.dataset.start;
  byId("mode").value = "";
  restart(true);
  byId("try-title").focus();
});

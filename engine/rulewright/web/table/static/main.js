// Joins the table, and keeps the page in step with what the server sends.

import { el, fill } from "../static/dom.js";
import { openLine, refreshForm } from "./forms.js";
import { drawTools, invite } from "./gm.js";
import { languageMenu, t } from "./language.js";
import { canMove, inStudio, isLost, join, screen } from "./link.js";
import { behindDialog, byId, dialog, named, region, toast } from "./pieces.js";
import { drawLog, drawPlay, focusDock, happening, typeLine } from "./play.js";
import { drawCast, drawEveryonesVitals, drawOwnSheet, drawSharedVitals } from "./sheets.js";

const story = byId("story");
const tabs = document.querySelectorAll("nav button");
let following = true;

function showTab(name) {
  document.body.dataset.tab = name;
  fill(byId("toast"));
  for (const tab of tabs) tab.setAttribute("aria-current", String(tab.dataset.tab === name));
}

const hasBegun = () => story.querySelector('li[data-number]:not([data-number="0"]), #latest p');

/** Keeps the newest line in view, unless the reader has gone back. A game that has not begun shows its opening. */
function follow() {
  if (following && hasBegun()) story.scrollTop = story.scrollHeight;
}

function drawHeader() {
  const { about, seat, under_way: underWay } = screen;
  const wanted = Boolean(underWay?.question);
  document.title = `${wanted ? `${t("Your answer")} · ` : ""}${seat.name} · ${about.title}`;
  region(byId("title"), about.title, () => about.title);
  region(byId("subtitle"), [seat, about.mode], () => [
    el("strong", {}, seat.name),
    about.mode && [" · ", named(about.mode)],
  ]);
  document.body.classList.toggle("gm", seat.gm);
  byId("invite").hidden = !seat.gm;
  byId("own-tab").textContent = seat.gm ? t("Tools") : t("Sheet");
  byId("play-tab").classList.toggle("wanted", wanted);
}

function goToQuestion() {
  dialog.close();
  showTab("play");
  focusDock();
}

/** Says that a question waits, wherever it could be missed: over a dialog, and on the other tabs. */
function drawCalls() {
  const { question, doing } = screen.under_way ?? {};
  const call = () =>
    question && [
      el("p", {}, doing && [el("strong", {}, happening(doing)), " "], t("You have a question.")),
      el("button", { class: "primary", onclick: goToQuestion }, t("Go to it")),
    ];
  for (const node of [behindDialog, byId("call")]) region(node, [Boolean(question), doing], call);
}

function update(message) {
  const fresh = drawLog(message);
  if (message.sections.step) refreshForm();
  if (screen.seat) {
    drawHeader();
    drawPlay();
    drawCalls();
    drawCast();
    (screen.seat.gm ? drawTools : drawOwnSheet)();
    if (inStudio) drawEveryonesVitals();
    else if (screen.seat.gm) drawSharedVitals();
  }
  follow();
  const asked = message.sections.under_way?.question;
  if (asked && !inStudio && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  if (!story.offsetParent && fresh.length) toast(fresh.join(" "), "");
  else if (fresh.length)
    fill(
      byId("spoken"),
      fresh.map((text) => el("p", {}, text)),
    );
}

function ready() {
  for (const button of document.querySelectorAll("[data-moves]"))
    button.setAttribute("aria-disabled", String(!canMove()));
  region(byId("link"), isLost(), () => isLost() && t("The table is out of reach. Trying again…"));
}

for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.dataset.tab));
byId("invite").before(...languageMenu());
byId("invite").addEventListener("click", invite);
document.addEventListener("click", ({ target }) => {
  const line = target.closest("[data-line]")?.dataset.line;
  if (line) openLine(line, typeLine);
});
story.addEventListener("scroll", () => {
  following = story.scrollHeight - story.scrollTop - story.clientHeight < 80 || !hasBegun();
});
// An on-screen keyboard shrinks the page, which can leave the field that called it up behind the confirm button.
addEventListener("resize", () => {
  if (document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
});
new ResizeObserver(follow).observe(story);
document.body.classList.toggle("in-studio", inStudio);
join({ update, ready });

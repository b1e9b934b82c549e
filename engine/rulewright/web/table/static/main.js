// Joins the table, and keeps the page in step with what the server sends.

import { el, fill } from "../static/dom.js";
import { drawTools, invite } from "./gm.js";
import { canMove, inStudio, isLost, join, screen } from "./link.js";
import { byId, named, region, toast } from "./pieces.js";
import { drawLog, drawPlay } from "./play.js";
import { drawCast, drawEveryonesVitals, drawOwnSheet } from "./sheets.js";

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
  document.title = `${wanted ? "Your answer · " : ""}${seat.name} · ${about.title}`;
  region(byId("title"), about.title, () => about.title);
  region(byId("subtitle"), [seat, about.mode], () => [
    el("strong", {}, seat.name),
    about.mode && [" · ", named(about.mode)],
  ]);
  document.body.classList.toggle("gm", seat.gm);
  byId("invite").hidden = !seat.gm;
  byId("own-tab").textContent = seat.gm ? "Tools" : "Sheet";
  byId("play-tab").classList.toggle("wanted", wanted);
}

function update(message) {
  const fresh = drawLog(message);
  if (screen.seat) {
    drawHeader();
    drawPlay();
    drawCast();
    (screen.seat.gm ? drawTools : drawOwnSheet)();
    if (inStudio) drawEveryonesVitals();
  }
  follow();
  const asked = message.sections.under_way?.question;
  if (asked && !inStudio && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  if (!story.offsetParent && (asked || fresh.length))
    toast(asked ? "You have a question, under Play." : fresh.join(" "), "");
  else if (fresh.length)
    fill(
      byId("spoken"),
      fresh.map((text) => el("p", {}, text)),
    );
}

function ready() {
  for (const button of document.querySelectorAll("[data-moves]"))
    button.setAttribute("aria-disabled", String(!canMove()));
  region(byId("link"), isLost(), () => isLost() && "The table is out of reach. Trying again…");
}

for (const tab of tabs) tab.addEventListener("click", () => showTab(tab.dataset.tab));
byId("invite").addEventListener("click", invite);
story.addEventListener("scroll", () => {
  following = story.scrollHeight - story.scrollTop - story.clientHeight < 80 || !hasBegun();
});
new ResizeObserver(follow).observe(story);
document.body.classList.toggle("in-studio", inStudio);
join({ update, ready });

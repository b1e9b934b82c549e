// The middle of the page: the turn order, the log, and below it a question, a wait, or the actions on offer.

import { el, fill } from "../static/dom.js";
import { control, extras, given } from "./controls.js";
import { hiddenMark } from "./fiat.js";
import { openForm } from "./forms.js";
import { t } from "./language.js";
import { inStudio, move, screen } from "./link.js";
import { byId, capital, dialog, mover, openDialog, problem, prose, region, showLines, ticked, toast } from "./pieces.js";

let actorId = null;
let turn = null;
let alreadySaid = 0;

function line({ text, private: hidden }) {
  return el("p", hidden ? { class: "secret aside" } : {}, hidden && el("small", {}, `${t("Private")} `), text);
}

/** Gives the texts that this seat has not had before. */
export function drawLog({ log, sections }) {
  const list = byId("log");
  const said = screen.under_way?.said ?? [];
  const added = log?.from > 0 ? log.actions.flatMap(([, lines]) => lines) : [];
  if (log) {
    while (list.lastChild && Number(list.lastChild.dataset.number) >= log.from) list.lastChild.remove();
    list.append(...log.actions.map(([number, lines]) => el("li", { "data-number": number }, lines.map(line))));
  }
  const fresh = [...added, ...said].slice(alreadySaid).map(({ text }) => text);
  alreadySaid = said.length;
  const notices = screen.notices.map((text) => el("p", { class: "notice warn" }, ticked(text)));
  region(byId("latest"), [said, screen.notices], () => [said.map(line), notices]);
  return [...fresh, ...(sections.step ? screen.notices : [])];
}

export function drawPlay() {
  region(byId("intro"), [screen.about.text, screen.seat, screen.cast], () => prose(screen.about.text));
  const outs = screen.fight?.order.map(({ id }) => screen[`sheet ${id}`]?.out ?? []);
  region(byId("fight"), [screen.fight, outs, screen.gm?.hidden], () => screen.fight && order(screen.fight, outs));
  const now = screen.fight?.order.find((each) => each.now)?.id ?? null;
  if (now !== turn) actorId = turn = now;
  drawDock();
}

/** `outs` has, for each fighter, the conditions for which their turn is passed over. */
function order(fight, outs) {
  const places = fight.order.map(({ id, name, now }, at) =>
    outs[at].length
      ? el("li", { class: "out" }, el("s", {}, name), hiddenMark(screen.gm, { id, name }), " ", outs[at].join(", "))
      : el("li", { "aria-current": now && "step" }, name, hiddenMark(screen.gm, { id, name })),
  );
  return [el("strong", {}, t("Round {number}", { number: fight.round })), el("ol", { "aria-label": t("Turn order") }, places)];
}

function drawDock() {
  const dock = byId("dock");
  const underWay = screen.under_way;
  const actor = screen.actors.find(({ id }) => id === actorId) ?? screen.actors[0];
  const hadFocus = dock.contains(document.activeElement);
  const data = underWay ? [underWay, underWay.question && screen.step] : [screen.actors, actor?.id, screen.fight];
  if (!region(dock, data, () => (underWay ? [making(underWay), context(underWay), turnOf(underWay)] : actor && actions(actor)))) return;
  document.body.classList.toggle("making", Boolean(underWay?.making));
  dock.className = underWay?.question ? "asking" : "";
  const typing = document.activeElement.matches("input, select");
  const adrift = hadFocus && !dock.contains(document.activeElement);
  // The studio plays the moves again while its user types in the editor.
  if (inStudio && !document.hasFocus()) return;
  if (!dialog.open && ((underWay?.question && !typing) || adrift)) focusDock();
}

/** Focuses the question without scrolling past the words above it, which say what is happening. */
export function focusDock() {
  const dock = byId("dock");
  dock.querySelector("[tabindex]")?.focus({ preventScroll: true });
  if (!inStudio) dock.scrollIntoView({ block: "nearest" });
  dock.scrollTop = 0;
}

export const happening = ({ who, action, is_at_seat: isAtYou }) =>
  isAtYou ? t("{who} uses {action} on you.", { who, action }) : `${who}: ${action}`;

/** The heading of a character who is being made, with what has been chosen so far. */
function making({ making }) {
  if (!making) return null;
  const chosen = making.chosen.map((name) => el("span", { class: "badge" }, name));
  return [
    el("h2", { class: "caption" }, t("Making a character")),
    chosen.length > 0 && el("p", { class: "row context" }, t("So far:"), chosen),
  ];
}

function context({ doing, sealed }) {
  const what = doing && [
    el("strong", { class: doing.is_at_seat && "at-you" }, happening(doing)),
    doing.details.map((words) => ` · ${words}`),
  ];
  const seal = ({ by, words }) =>
    el("span", { class: "badge secret" }, words ? t("You sealed {answer}", { answer: words }) : t("{who} has sealed an answer", { who: by }));
  return (
    (doing || sealed.length > 0) && el("p", { class: "row context" }, what && el("span", {}, what), sealed.map(seal))
  );
}

function turnOf({ question, waits_for: seat, waiting, can_go_back: canGoBack, can_stand_in: canStandIn }) {
  const cancel =
    screen.seat.gm && mover({ type: "button", onclick: () => attempt({ do: "undo" }) }, t("Cancel the action"));
  const back = canGoBack && mover({ type: "button", onclick: () => attempt({ do: "back" }) }, t("Back"));
  if (question) return answerForm(question, [cancel, back]);
  const standIn = canStandIn && mover({ onclick: () => attempt({ do: "stand_in" }) }, t("Answer for {who}", { who: seat }));
  return el("div", { class: "row waiting" }, el("p", { tabindex: -1 }, waiting ?? t("Waiting for {who}…", { who: seat })), standIn, cancel, back);
}

/** A move that has no form in which to say what went wrong. */
export async function attempt(request) {
  const reply = await move(request);
  if (reply?.error) toast(reply.error);
}

function answerForm(question, cancel) {
  const [answers, more] = [{}, {}];
  const onsubmit = (event) => {
    event.preventDefault();
    attempt({ do: "answer", text: answers[question.key] ?? "", answers: given(question.extras, more) });
  };
  const prompt = question.for ? t("For {who}: {question}", { who: question.for, question: question.prompt }) : question.prompt;
  const asked = control({ ...question, prompt }, answers);
  asked.tabIndex = -1;
  return el(
    "form",
    { onsubmit },
    asked,
    extras(question.extras, more, t("More choices")),
    question.secret && el("p", { class: "muted help" }, t("Nobody else sees this until it is revealed.")),
    el("div", { class: "confirm" }, cancel, mover({ class: "primary" }, question.secret ? t("Seal it") : t("Answer"))),
  );
}

function actions(actor) {
  const { gm } = screen.seat;
  const whose = screen.fight?.order.find(({ now }) => now);
  const title =
    !whose || gm ? t("What do you do?") : whose.id === actor.id ? t("Your turn") : capital(t("{who}'s turn", { who: whose.name }));
  const choose = (event) => {
    actorId = event.target.value;
    drawDock();
  };
  const options = screen.actors.map(({ id, name }) => el("option", { value: id, selected: id === actor.id }, name));
  const button = ([id, name]) => {
    const onclick = () => openForm(actor.id, id, gm && actor.id !== "gm" ? `${actor.name}: ${name}` : name);
    return el("button", { "data-key": `action ${id}`, onclick }, name);
  };
  return [
    el(
      "div",
      { class: "heading" },
      el("h2", { tabindex: -1, class: gm && "spoken" }, title),
      gm && el("label", { class: "row" }, t("Act as"), el("select", { "data-key": "actor", onchange: choose }, options)),
      el("button", { class: "quiet", "data-key": "line", onclick: () => typeLine(`${actor.id} `) }, t("Type a line")),
    ),
    el("div", { class: "actions" }, actor.actions.map(button)),
    !actor.actions.length && el("p", { class: "muted" }, t("There is nothing to do just now.")),
  ];
}

export function typeLine(start) {
  const box = el("input", {
    id: "line",
    value: start,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
  });
  const error = el("div", { role: "alert" });
  const answer = el("div", { "aria-live": "polite" });
  const onsubmit = async (event) => {
    event.preventDefault();
    const reply = await move({ do: "play", line: box.value });
    if (reply?.error) fill(error, problem(reply.error));
    else if (reply?.lines) {
      fill(error);
      showLines(answer, reply);
    } else if (reply) dialog.close();
  };
  const hint = screen.seat.gm && !inStudio
    ? t("Anyone's line, or a word such as undo, why, odds or help.")
    : t("Who does it, what they do, then any answers.");
  const label = el("label", { for: "line", class: "muted" }, hint);
  const go = el("div", { class: "confirm" }, error, mover({ class: "primary" }, t("Do it")));
  openDialog(t("Type a line"), el("form", { onsubmit }, el("fieldset", {}, label, box), answer, go));
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

// Character sheets: one's own, the strip of it above the log, and the cast.

import { el } from "../static/dom.js";
import { hiddenMark } from "./fiat.js";
import { openForm } from "./forms.js";
import { why } from "./gm.js";
import { t } from "./language.js";
import { screen } from "./link.js";
import { byId, card, fold, named, prose, region } from "./pieces.js";

const MOST_VITALS = 3;
const sheetOf = (id) => screen[`sheet ${id}`];
const sharedSheet = () =>
  screen.cast
    .map(({ ids }) => sheetOf(ids[0]))
    .find((sheet) => sheet?.shared && sheet.meters.length + sheet.facts.length + sheet.piles.length > 0);

/** The name of a stat, which explains it when tapped if the rules have a text for it. */
const statName = ({ label, entry }) => named({ name: label, entry }, "stat");

/** The value of a stat. The GM can tap it, to see how it comes about. */
function statValue(who, label, ...value) {
  if (!who || !screen.seat.gm) return value;
  const onclick = () => why(`${who} ${label}`);
  return el("button", { class: "term stat value", title: `Why? ${label}`, "data-key": `why ${who} ${label}`, onclick }, value);
}

function meter({ label, value, max, shape, entry, who }) {
  const boxes = shape === "boxes" && Array.from({ length: max }, (_, at) => el("i", { class: at < value ? "on" : "" }));
  const bar = max > 0 && el("i", { class: shape ?? "bar" }, boxes);
  if (bar) bar.style.setProperty("--full", `${(100 * value) / max}%`);
  if (shape) bar.style.setProperty("--parts", max);
  const number = el("b", {}, statValue(who, label, String(value), max !== null && el("small", {}, ` / ${max}`)));
  return el("div", { class: "meter" }, statName({ label, entry }), " ", number, bar);
}

const conditions = (sheet) => sheet.conditions.map((condition) => named(condition, "warn"));
const pile = ({ label, items }) =>
  el(
    "div",
    { class: "hand", role: "group", "aria-label": label },
    items.map(({ name }) => card(name)),
  );
const pair = (stat, ...value) => el("div", {}, el("dt", {}, statName(stat)), el("dd", {}, value));
const where = ({ where }) => where && el("span", { class: "where muted" }, `${where.label}: ${where.name}`);

function body(sheet) {
  return [
    sheet.text && el("div", { class: "prose muted" }, prose(sheet.text)),
    sheet.conditions.length > 0 && el("p", { class: "row" }, conditions(sheet)),
    sheet.meters.length > 0 && el("div", { class: "meters" }, sheet.meters.map((each) => meter({ ...each, who: sheet.id }))),
    sheet.piles.map((each) => [el("h3", { class: "caption" }, each.label), pile(each)]),
    sheet.facts.length > 0 &&
      el(
        "dl",
        { class: "facts" },
        sheet.facts.map(({ items, ...stat }) =>
          pair(
            stat,
            items.map((item) => named(item)),
          ),
        ),
      ),
  ];
}

function scores({ id, groups }) {
  const group = ([title, rows]) => [
    el("h3", { class: "caption" }, title),
    el(
      "dl",
      { class: "scores" },
      rows.map((row) => pair(row, statValue(id, row.label, row.value))),
    ),
  ];
  return Object.entries(groups).map(group);
}

function item(who, { id, name, entry, text, moves }) {
  const button = ({ action, name: verb, param }) => {
    const onclick = () => openForm(who, action, verb, { [param]: id });
    return el("button", { "data-key": `${who} ${action} ${id}`, onclick }, verb);
  };
  return el(
    "div",
    { class: "item", role: "group", "aria-label": name },
    el("strong", {}, named({ name, entry }, "stat")),
    text.length > 0 && el("div", { class: "prose muted" }, prose(text)),
    moves.length > 0 && el("div", { class: "row" }, moves.map(button)),
  );
}

const gearGroups = (gear) =>
  gear ? [...gear.held, { label: t("Within reach"), items: gear.in_reach }].filter(({ items }) => items.length > 0) : [];

function gearPanels(who, gear) {
  const panel = ({ label, items }) =>
    el("article", { class: "panel gear" }, el("h2", {}, label), items.map((each) => item(who, each)));
  return gearGroups(gear).map(panel);
}

/** The gear of someone on the GM's page, folded away under their sheet. */
function gearFolds(who) {
  const folded = ({ label, items }) =>
    fold(`gear ${who} ${label}`, label, false, el("div", { class: "gear" }, items.map((each) => item(who, each))));
  // A character may be called `constructor`, which every object has.
  return gearGroups(new Map(Object.entries(screen.gear_of ?? {})).get(who)).map(folded);
}

const sharedMeters = () => sharedSheet()?.meters.slice(0, MOST_VITALS) ?? [];
const sharedStrip = (meters) =>
  meters.length > 0 && el("div", { class: "meters shared", role: "group", "aria-label": t("The table") }, meters.map(meter));

/** The GM has no sheet, so the strip above the log has only the clocks of the whole table. */
export function drawSharedVitals() {
  const shared = sharedMeters();
  region(byId("vitals"), shared, () => sharedStrip(shared));
}

function ownSheet(sheet, gear) {
  const facts = sheet.facts.filter((fact) => !(gear && fact.gear));
  const heading = el("div", { class: "heading" }, el("h2", {}, sheet.name), where(sheet));
  return [
    el("article", { class: "panel" }, heading, body({ ...sheet, facts }), scores(sheet)),
    gearPanels(sheet.id, gear),
  ];
}

export function drawOwnSheet() {
  const sheet = sheetOf(screen.seat.id) ?? null;
  region(byId("own"), [sheet, screen.gear], () =>
    sheet ? ownSheet(sheet, screen.gear) : el("p", { class: "muted" }, t("Your sheet appears here once it is made.")),
  );
  const vitals = sheet?.meters.filter(({ max }, at) => at === 0 || max !== null).slice(0, MOST_VITALS);
  // While a card is being chosen, the hand is in the question.
  const piles = screen.under_way?.question?.cards ? [] : sheet?.piles;
  const shared = sharedMeters();
  region(byId("vitals"), [sheet, piles, shared], () => [
    sheet && [vitals.map(meter), where(sheet), conditions(sheet), piles.map(pile)],
    sharedStrip(shared),
  ]);
}

/** For one person who plays every seat, the strip above the log has a row for each character. */
export function drawEveryonesVitals() {
  const sheets = screen.in_strip.map(sheetOf);
  const row = ({ name, meters, ...sheet }) =>
    el("div", { class: "row" }, el("strong", {}, name), meters.slice(0, 2).map(meter), conditions(sheet));
  const shared = sharedMeters();
  region(byId("vitals"), [sheets, shared], () => [sheets.map(row), sharedStrip(shared)]);
}

function member(sheet) {
  const { id, name, groups } = sheet;
  const more = Object.keys(groups).length > 0 && fold(`scores ${id}`, t("Scores"), false, scores(sheet));
  const change = () => openForm("gm", "set", `Change ${name}`, { who: id });
  const edit =
    screen.gm?.fiat.includes("set") &&
    el(
      "button",
      { class: "quiet", "data-key": `change ${id}`, "aria-label": `Change ${name}`, onclick: change },
      "Change",
    );
  return el(
    "article",
    { class: "panel member" },
    el("div", { class: "heading" }, el("h3", {}, name, hiddenMark(screen.gm, { id, name })), edit),
    where(sheet),
    body(sheet),
    gearFolds(id),
    more,
  );
}

export function drawCast() {
  const groups = screen.cast.map((group) => ({
    ...group,
    sheets: group.ids.filter((id) => id !== screen.seat.id).map(sheetOf).filter((sheet) => !sheet?.shared && !sheet?.carried),
  }));
  const draw = ({ name, open, sheets }) =>
    sheets.length > 0 && fold(`cast ${name}`, el("h2", {}, name), open, sheets.map(member));
  const shared = sharedSheet();
  region(byId("cast"), [shared, groups, screen.gm?.hidden, screen.gear_of], () => [shared && member(shared), groups.map(draw)]);
}

// The outline at the left of the page: every entry of the pack, of its campaigns, and of the packs that it builds on.

import { el, fill } from "../static/dom.js";
import { showAdd } from "./entry_actions.js";
import { liesIn } from "./problem_places.js";
import { project } from "./project.js";
import { debounce, errorNotice } from "./widgets.js";

/**
 * @typedef {{id: string, name: string, place?: any, removed?: boolean}} Entry
 * @typedef {{section: string, label: string, entries: Entry[]}} Group
 */

const REFRESH_AFTER_MS = 250;
const MOST_UNFOLDED = 50; // entries of a group that starts unfolded

/** @param {{scope?: string, section?: string, id?: string}} selection */
const keyOf = ({ scope, section, id }) => JSON.stringify([scope, section, id]);

/** @param {string} text */
const searchable = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase().trim();

/** @param {HTMLElement} element */
export function mount(element) {
  /** @type {any} */
  let outline = null;
  let drawn = "";
  let latestRequest = 0;
  /** @type {Map<string, boolean>} The groups that the user has folded or unfolded. */
  const unfolded = new Map();
  /** @type {Map<string, string>} The worst problem of each entry and group that has one. */
  let marks = new Map();
  const [tree, notice] = [el("div", { class: "outline-tree" }), el("div")];
  const search = el("input", { type: "search", "aria-label": "Search the entries", placeholder: "Search" });
  const add = el(
    "button",
    { type: "button", class: "primary", onclick: () => showAdd(outline?.campaigns ?? []) },
    "Add",
  );

  const rows = () => /** @type {HTMLElement[]} */ ([...tree.querySelectorAll("[data-key]")]);

  /** @param {any} selection @param {string} name @param {string} [note] */
  function link(selection, name, note) {
    const attributes = { type: "button", "data-key": keyOf(selection), onclick: () => project.select(selection) };
    return el("button", attributes, name, note && el("span", { class: "muted" }, ` ${note}`));
  }

  /**
   * Returns a part that folds. What it holds is made when it first unfolds.
   * @param {string} key @param {any[]} title @param {boolean} startsOpen @param {() => any} content
   */
  function foldable(key, title, startsOpen, content) {
    const open = Boolean(search.value) || (unfolded.get(key) ?? startsOpen);
    const inside = el("div", {}, open && content());
    const onclick = () => {
      if (!search.value) unfolded.set(key, !details.open);
      if (!inside.firstChild) fill(inside, content());
      decorate();
    };
    const details = el("details", { open }, el("summary", { "data-key": key, onclick }, title), inside);
    return details;
  }

  /** @param {string} scope @param {string} part @param {Group[]} groups */
  function drawGroups(scope, part, groups) {
    const wanted = searchable(search.value);
    return groups.flatMap(({ section, label, entries }) => {
      const found = entries.filter(
        (entry) => !wanted || searchable(`${entry.name} ${entry.id} ${label}`).includes(wanted),
      );
      const items = () =>
        found.map(({ id, name, removed }) =>
          el("li", {}, link({ scope, section, id }, name, removed ? "(left out)" : "")),
        );
      const title = [label, el("span", { class: "muted" }, ` ${found.length}`)];
      const startsOpen = part !== "built_in" && found.length <= MOST_UNFOLDED;
      return found.length > 0
        ? foldable(`${scope} ${part} ${section}`, title, startsOpen, () => el("ul", {}, items()))
        : [];
    });
  }

  /** @param {any} owner The pack or a campaign. @param {string} section @param {string} changedTitle */
  function drawOwner(owner, section, changedTitle) {
    const [own, changed] = ["own", "changed"].map((part) => drawGroups(owner.scope, part, owner[part]));
    const isEmpty = owner.own.length + owner.changed.length === 0;
    const hint = owner.scope
      ? "Press Add to give it characters."
      : "Nothing of your own yet. Press Add, or change something built in.";
    return [
      el("div", { class: "outline-owner" }, link({ scope: owner.scope, section, id: "" }, owner.name, section)),
      isEmpty && !search.value && el("p", { class: "muted" }, hint),
      own,
      changed.length > 0 && [el("h2", {}, changedTitle), changed],
    ];
  }

  function draw() {
    if (!outline) return;
    const focused = /** @type {HTMLElement | null} */ (tree.querySelector(":focus"))?.dataset.key;
    const builtIn = drawGroups("", "built_in", outline.built_in);
    fill(
      tree,
      drawOwner(outline.pack, "pack", "Changed built-in entries"),
      outline.campaigns.map((/** @type {any} */ campaign) => drawOwner(campaign, "campaign", "House rules")),
      builtIn.length > 0 &&
        el(
          "div",
          { class: "outline-built-in" },
          foldable("built in", ["Built in"], false, () => builtIn),
        ),
    );
    if (search.value && !tree.querySelector("li")) tree.append(el("p", { class: "muted" }, "Nothing has that name."));
    if (focused)
      rows()
        .find((row) => row.dataset.key === focused)
        ?.focus();
    decorate();
  }

  /** Marks the selected entry, and those with problems. */
  function decorate() {
    const selected = keyOf(project.selection);
    for (const node of rows()) {
      node.ariaCurrent = node.dataset.key === selected ? "true" : null;
      const mark = marks.get(node.dataset.key ?? "") ?? "";
      if (mark === (node.dataset.mark ?? "")) continue;
      node.dataset.mark = mark;
      node.querySelector(".badge")?.remove();
      if (mark)
        node.append(
          el("span", { class: `badge ${mark === "error" ? "bad" : "warn"}` }, mark === "error" ? "mistake" : mark),
        );
    }
  }

  function findMarks() {
    marks = new Map();
    /** @param {any} place @param {string[]} keys */
    const mark = (place, ...keys) => {
      for (const problem of project.problems) {
        if (liesIn(problem, place))
          for (const key of keys) if (marks.get(key) !== "error") marks.set(key, problem.severity);
      }
    };
    for (const owner of outline ? [outline.pack, ...outline.campaigns] : []) {
      const { scope } = owner;
      mark(owner.place, keyOf({ scope, section: scope ? "campaign" : "pack", id: "" }));
      for (const part of ["own", "changed"]) {
        for (const { section, entries } of owner[part]) {
          for (const { id, place } of entries)
            mark(place, keyOf({ scope, section, id }), `${scope} ${part} ${section}`);
        }
      }
    }
    decorate();
  }

  async function refresh() {
    if (element.hidden) return;
    add.hidden = Boolean(project.readOnly);
    const request = ++latestRequest;
    const reply = await project.ask({ do: "forms.outline" });
    if (request !== latestRequest) return;
    fill(
      notice,
      errorNotice(reply),
      reply.stale &&
        el("p", { class: "notice warn stale" }, "A file cannot be read now, so this list may be out of date."),
    );
    if (reply.error) return;
    outline = reply;
    // Most edits only move entries up or down their file.
    const now = JSON.stringify(reply, (key, value) => (key === "place" ? undefined : value));
    if (now !== drawn) draw();
    drawn = now;
    findMarks();
  }

  search.oninput = draw;
  fill(element, el("div", { class: "outline-top" }, search, add), notice, tree);
  element.addEventListener("show", refresh);
  project.addEventListener("open", () => {
    [outline, drawn, search.value] = [null, "", ""];
    latestRequest++;
    fill(tree);
    fill(notice);
    refresh();
  });
  project.addEventListener("change", debounce(refresh, REFRESH_AFTER_MS));
  project.addEventListener("select", decorate);
  project.addEventListener("problems", findMarks);
}

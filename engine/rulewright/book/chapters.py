"""Lays a book out: which entries go in which chapter, and in what form. Nothing here knows HTML or Markdown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rulewright.book.blurbs import Blurb, Describer, Fact
from rulewright.book.cast import printed_entries
from rulewright.book.changes import Patch, patches
from rulewright.book.contents import TITLES, chapter_order, header_of, unused_entries
from rulewright.book.markup import escaped
from rulewright.book.ordering import in_order, is_in_book, is_rules
from rulewright.book.parameters import printed_blurb
from rulewright.book.sheets import summary
from rulewright.game.stat_declarations import is_seen
from rulewright.game.view.visibility import GM_SECTIONS, is_player_entry
from rulewright.lang.vocabulary import GM, Entry, Kind
from rulewright.packs.loader import CORE, Pack

_CELL = 220  # characters of text that still read well in a table
_COLUMNS = 6
_NARROW = 2  # columns beside the name that fit half a page, where one of text counts as two
_OWN_CHAPTERS = ("modes", "characters")
_INTERNAL_SECTIONS = ("kinds", "stats", "result", "questions", "procedures", "events", "records")
Wanted = Callable[[Entry], bool]
Keep = Callable[[Blurb], bool]


@dataclass(frozen=True)
class Chapter:
    """One chapter of a book.

    `layout` is `passages`, `entries`, `table`, or `tables` for random ones. `legend` explains the fields, and `more` is
    printed elsewhere.
    """

    id: str
    title: str
    layout: str
    blurbs: list[Blurb]
    about: Blurb | None = None
    columns: tuple[str, ...] = ()
    legend: tuple[Fact, ...] = ()
    more: tuple[Blurb, ...] = ()

    def loose(self, blurb: Blurb) -> list[Fact]:
        """Returns an entry's facts that have no column."""
        return [fact for fact in blurb.facts if fact.label not in self.columns]

    @property
    def is_wide(self) -> bool:
        """Tells whether it is a table that needs the width of the page, and not that of a column."""
        return self.layout == "table" and bool(self.blurbs) and len(self.columns) + 2 * self.worded > _NARROW

    @cached_property
    def worded(self) -> bool:
        """Tells whether its table needs a column for text."""
        return any(each.text or each.rulings or each.gm_notes or self.loose(each) for each in self.blurbs)


@dataclass(frozen=True)
class Changes:
    """What one pack, or the campaign, changed and added."""

    id: str
    title: str
    patches: list[Patch]
    added: dict[str, list[Blurb]]


@dataclass(frozen=True)
class Part:
    """A group of chapters. The part that `leads` is the pack's own, and its changes come last, not first."""

    title: str
    chapters: list[Chapter]
    changes: list[Changes]
    leads: bool = False


@dataclass(frozen=True)
class Credit:
    name: str
    version: str
    authors: tuple[str, ...]
    license: str
    url: str
    text: str


@dataclass(frozen=True)
class Book:
    """A whole book. `marks` tells, by anchor, who added or changed an entry. `printed` holds the anchors.

    `cover` is the address of its picture, if it has one.
    """

    title: str
    byline: str
    gm: bool
    text: str
    gm_notes: str
    parts: list[Part]
    credits: list[Credit]
    marks: dict[str, list[str]]
    printed: frozenset[str]
    cover: str = ""


def lay_out(describer: Describer) -> Book:
    return _Layout(describer).book()


def authors_of(pack: Pack) -> tuple[str, ...]:
    listed = pack.header.get("authors")
    return tuple(each.text for each in listed.items) if listed else ()


class _Layout:
    def __init__(self, describer: Describer) -> None:
        self.describer, self.rules, self.view = describer, describer.rules, describer.view
        self.t, self.text = describer.translator.format, describer.translator.text
        self.packs = {pack.id: pack for pack in self.rules.choice.packs}
        setup = self.rules.setup
        self.own = None if setup.header else setup.packs[0]
        self.header = header_of(self.rules)
        self.order, self.unused = chapter_order(self.rules, describer.report), unused_entries(self.rules)
        # A pack that builds on another leads with what it adds.
        self.lead = self.own.id if self.own and self.rules.choice.below.get(self.own.id, {CORE}) - {CORE} else None
        self.printed: set[str] = set()

    def book(self) -> Book:
        first = list(self._chapters(lambda entry: entry.pack == self.lead, "new-")) if self.lead else []
        rest = list(self._chapters(lambda entry: entry.pack != self.lead, ""))
        found = patches(self.describer)
        changes = [each for by in reversed(self._layers()) if (each := self._changes(by, found, rest))]
        if self.lead:
            new = {chapter.id.removeprefix("new-"): tuple(chapter.blurbs) for chapter in first}
            rest = [replace(chapter, more=new.get(chapter.id, ())) for chapter in rest]
            own = [each for each in changes if each.id == f"changes-{self.lead}"]
            others = [each for each in changes if each not in own]
            parts = [
                Part(self.t("New in {game}", game=self.rules.name), first, own, True),
                Part(self.t("The rest of the rules"), rest, others),
            ]
        else:
            parts = [Part("", rest, changes)]
        fill = self.describer.fill
        return Book(
            self.text(self.rules.name),
            self._byline(),
            self.view.is_gm,
            fill(self.header.get("text")),
            self.describer.gm_notes(self.header),
            [part for part in parts if part.chapters or part.changes],
            [self._credit(pack) for pack in reversed(self.packs.values())],
            self._marks(found, rest),
            frozenset(self.printed),
            self.describer.pictures.cover(self.header) if self.describer.pictures else "",
        )

    def _layers(self) -> list[str]:
        return [*self.packs, *(label for label, _ in self.rules.setup.overlays)]

    def _byline(self) -> str:
        mode = self.rules.entries("modes").get(self.rules.mode or "")
        if self.own:
            said = [self.t("Version {version}", version=self.own.version), ", ".join(authors_of(self.own))]
        else:
            said = [
                ", ".join(self.text(pack.name) for pack in sorted(self.rules.setup.packs, key=lambda pack: pack.name))
            ]
        return " · ".join(filter(None, [*said, self.t("Mode: {mode}", mode=mode.name) if mode else ""]))

    def _credit(self, pack: Pack) -> Credit:
        header = pack.header
        text = "" if pack is self.own else self.describer.fill(header.get("text"))
        return Credit(
            self.text(pack.name), pack.version, authors_of(pack), header.text_of("license"), header.text_of("url"), text
        )

    def _chapters(self, wanted: Wanted, prefix: str) -> Iterator[Chapter]:
        declared = (self.rules.names.kinds[each.id] for each in in_order(self.rules, "kinds"))
        kinds = [kind for kind in declared if is_in_book(kind) and kind.section not in _OWN_CHAPTERS]

        def listed(id: str, also: Wanted = bool, keep: Keep = bool, section: str = "") -> Chapter:
            blurbs = self._blurbs(section or id, lambda entry: wanted(entry) and also(entry), keep)
            return _table_or_entries(id, self.text(TITLES[id]), blurbs)

        def newer(section: str, also: Wanted = bool, keep: Keep = bool) -> list[Chapter]:
            """Lists one of the engine's sections, unless it is unused or a pack's own kind has its name."""
            kind = self.rules.names.kinds.get(section)
            return [listed(section, also, keep)] if kind and not kind.declaration else []

        def is_gms(action: Entry) -> bool:
            # Those of `core` run the engine, and are no rules that a player needs.
            return action.setting("by") == GM and (self.view.is_gm or action.pack != CORE)

        chapters = [
            Chapter("rules", self.text(TITLES["rules"]), "passages", self._passages(wanted, of_mode=False)),
            self._modes(wanted),
            listed("options"),
            *(replace(each, layout="entries") for each in newer("creation")),
            *(self._kind(kind, wanted) for kind in kinds if is_rules(kind)),
            listed("stats", lambda stat: stat.pack != CORE and is_seen(stat), _has_content),
            *newer("shared", is_seen),
            listed("actions", lambda action: action.setting("by") != GM),
            listed("gm-actions", is_gms, section="actions"),
            listed("conditions", is_seen),
            *newer("tags", keep=_has_content),
            *(replace(each, layout="tables") for each in newer("tables")),
            self._rulings(wanted, [kind.section for kind in kinds if is_rules(kind)]),
            replace(listed("characters", is_player_entry), layout="entries"),
            replace(listed("others", lambda who: not is_player_entry(who), section="characters"), layout="entries"),
            *(self._kind(kind, wanted) for kind in kinds if not is_rules(kind)),
            replace(listed("encounters"), layout="entries"),
            listed("tactics", keep=_has_content),
        ]
        for chapter in sorted(chapters, key=self._place):
            # A built-in kind with no entries is one that this game does not use. An author's own may await its first.
            about = chapter.about and self.rules.entries("kinds")[chapter.about.id]
            is_awaited = about and wanted(about) and not (about.pack in self.packs and self.packs[about.pack].built_in)
            if chapter.blurbs or is_awaited:
                yield replace(chapter, id=prefix + chapter.id)

    def _place(self, chapter: Chapter) -> int:
        id = chapter.id.removeprefix("kind-")
        return self.order.index(id) if id in self.order else len(self.order)

    def _blurbs(self, section: str, wanted: Wanted, keep: Keep = bool) -> list[Blurb]:
        entries = [
            each
            for each in printed_entries(self.view, section)
            if wanted(each) and each not in self.unused and self.view.shows_entry(each) and self.view.shows_text(each)
        ]
        describe = summary if section == "characters" else printed_blurb
        blurbs = [describe(self.describer, each) for each in entries]
        kept = [each for each in blurbs if keep(each)]
        self.printed.update(each.anchor for each in kept)
        return kept

    def _passages(self, wanted: Wanted, of_mode: bool) -> list[Blurb]:
        """Returns passages of rules. Those of a pack that is here only for the mode's sake go with the mode."""
        choice = self.rules.choice
        listed = {id for pack in self.rules.setup.packs for id in (pack.id, *choice.below.get(pack.id, ()))}
        modes = {pack.id for pack in choice.modes.values()} - listed
        return self._blurbs("rules", lambda entry: wanted(entry) and (entry.pack in modes) == of_mode, _has_content)

    def _modes(self, wanted: Wanted) -> Chapter:
        """Lays out the mode in use, and then any that it builds on, since it may lean on their words."""
        modes = sorted(self._blurbs("modes", wanted), key=lambda each: each.id != self.rules.mode)
        return Chapter("modes", self.text(TITLES["modes"]), "passages", [*modes, *self._passages(wanted, of_mode=True)])

    def _kind(self, kind: Kind, wanted: Wanted) -> Chapter:
        assert kind.declaration
        keep = bool if is_rules(kind) else _has_content
        blurbs = self._blurbs(kind.section, wanted, keep)
        chapter = _table_or_entries(f"kind-{kind.section}", self.text(kind.declaration.name), blurbs)
        used = {fact.label for blurb in blurbs for fact in (*blurb.facts, *blurb.notes)}
        fields = [each for each in kind.fields.values() if self.describer.label(each) in used]
        labels = [self.describer.label(each) for each in fields]
        legend = [Fact(self.describer.label(each), self.describer.fill(each.spec.get("text"))) for each in fields]
        if kind.makes_stats and blurbs:
            stat = self.rules.names.kinds["characters"].fields[blurbs[0].id]
            if self.view.is_gm or stat.setting("seen_by") not in (GM, "nobody"):
                said = (f"{label}: {words}." for label, words in self.describer.stat_settings(stat) if words)
                legend.append(
                    Fact(self.t("Each {kind}", kind=self.describer.noun(kind.singular)), escaped(" ".join(said)))
                )
        about = self.describer.blurb(kind.declaration)
        return replace(
            chapter,
            layout="entries" if kind.scripts or kind.held or kind.live else chapter.layout,
            about=about if blurbs or not kind.live else None,
            columns=tuple(each for each in dict.fromkeys([*labels, *chapter.columns]) if each in chapter.columns),
            legend=tuple(each for each in legend if each.words),
        )

    def _rulings(self, wanted: Wanted, introduced: list[str]) -> Chapter:
        """Collects the rulings on what the book does not print, such as procedures and questions."""

        def left(entry: Entry) -> bool:
            told = entry.label in self.printed or (entry.section == "kinds" and entry.id in introduced)
            return wanted(entry) and bool(entry.setting("ruling")) and not told

        blurbs = [blurb for section in _INTERNAL_SECTIONS for blurb in self._blurbs(section, left)]
        return Chapter("rulings", self.text(TITLES["rulings"]), "entries", [replace(each, facts=()) for each in blurbs])

    def _is_homebrew(self, layer: str) -> bool:
        """Tells whether a layer adds to a game that was whole without it."""
        if layer not in self.packs:
            return True
        return layer != self.lead and not self.packs[layer].built_in and self.rules.choice.below[layer] != {CORE}

    def _added(self, chapters: list[Chapter]) -> Iterator[tuple[Chapter, Blurb]]:
        for chapter in chapters:
            for blurb in chapter.blurbs:
                story = not is_rules(self.rules.names.kinds[blurb.section]) or blurb.section in GM_SECTIONS
                if not story and self._is_homebrew(blurb.pack):
                    yield chapter, blurb

    def _changes(self, by: str, found: list[Patch], chapters: list[Chapter]) -> Changes | None:
        added: dict[str, list[Blurb]] = {}
        for chapter, blurb in self._added(chapters):
            if blurb.pack == by:
                added.setdefault(chapter.title, []).append(blurb)
        own = [patch for patch in found if patch.by == by]
        if not (own or added):
            return None
        if by not in self.packs:
            return Changes("house-rules", self.t("House Rules"), own, added)
        return Changes(f"changes-{by}", self.t("What {pack} Changes", pack=self.packs[by].name), own, added)

    def _marks(self, found: list[Patch], chapters: list[Chapter]) -> dict[str, list[str]]:
        names = {id: self.text(pack.name) for id, pack in self.packs.items()}
        marks = {blurb.anchor: [names.get(blurb.pack, self.t("House rule"))] for _, blurb in self._added(chapters)}
        for patch in found:
            by = names.get(patch.by)
            mark = self.t("Changed by {pack}", pack=by) if by else self.t("Changed by a house rule")
            marks.setdefault(patch.anchor, []).append(mark)
        if len(self.rules.entries("modes")) > 1:
            marks.setdefault(f"modes.{self.rules.mode}", []).insert(0, self.t("In use"))
        return marks


def _table_or_entries(id: str, title: str, blurbs: list[Blurb]) -> Chapter:
    """Makes a chapter a table, if the entries are short enough. A fact that few of them have gets no column."""
    counts = Counter(fact.label for blurb in blurbs for fact in blurb.facts)
    columns = tuple(label for label, count in counts.items() if count * 2 >= len(blurbs) or not blurbs[0].text)
    long = any(len(each.text) > _CELL or "\n" in each.text or each.notes or "![" in each.text for each in blurbs)
    return Chapter(id, title, "entries" if long or len(columns) > _COLUMNS else "table", blurbs, columns=columns)


def _has_content(blurb: Blurb) -> bool:
    return bool(blurb.text or blurb.facts or blurb.notes or blurb.rulings or blurb.gm_notes)

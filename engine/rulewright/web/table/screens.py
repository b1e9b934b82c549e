"""Turns a seat's view into the sections of its page. A page is sent only the sections that have changed."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from rulewright.book.blurbs import Describer
from rulewright.game.view import View
from rulewright.game.view.sheets import Sheet
from rulewright.game.view.visibility import is_carried
from rulewright.lang.move_links import MoveStyle, as_links, as_words
from rulewright.lang.vocabulary import GM
from rulewright.packs.translations import Translator, translator_for
from rulewright.web.table import action_forms, gm_sections, parts
from rulewright.web.table.gear_section import gear
from rulewright.web.table.invitation_sections import guest_sections
from rulewright.web.table.parts import Json
from rulewright.web.table.table import Table

T = TypeVar("T")


class Screens:
    """Builds the pages of a table in one language.

    What several seats see alike is worked out once, until the game changes. Each language has its own `Screens`, so
    that no cache is shared between two.
    """

    def __init__(self, table: Table, url: str, on_loopback: bool, language: str | None = None) -> None:
        self.table, self.url, self.on_loopback = table, url, on_loopback
        self.language = language
        self._cache: dict[tuple[Any, ...], Any] = {}
        self._cached_at: object = None
        # Most sheets come out the same after an action, and need not be drawn again.
        self._sheets: dict[tuple[Any, ...], tuple[Sheet, Json]] = {}

    @property
    def translator(self) -> Translator:
        return translator_for(self.table.game.rules, self.language)

    def view(self, seat: str) -> View:
        return self.table.view(seat, self.language)

    def describer(self, gm: bool = False, moves: MoveStyle = as_words) -> Describer:
        return Describer(self.table.game, gm, moves, language=self.language)

    def quick_sections(self, seat: str) -> Json:
        """Returns the sections that cost little, and so go out first."""
        table = self.table
        if invitation := table.invitations.open.get(seat):
            return guest_sections(table.invitations, invitation, self.translator) | {"about": self._about(is_gm=False)}
        seen = self.view(seat)
        return {
            "step": table.step,
            "notices": table.notices_for(seat, self.language),
            "under_way": self._under_way(seen),
        }

    def full_sections(self, seat: str, present: Collection[str]) -> Json:
        """Returns the other sections, with every sheet and every open action."""
        if seat in self.table.invitations.open:
            return {}
        table, seen = self.table, self.view(seat)
        if self._cached_at != seen.revision:
            self._cache, self._cached_at = {}, seen.revision
        cast = self._cached(("cast", seen.hidden), lambda: self._cast(seen))
        sections: Json = {
            "about": self._cached(("about", seen.is_gm), lambda: self._about(seen.is_gm)),
            "seat": {
                "id": seat,
                "name": seen.translator.format("GM") if seen.is_gm else seen.name(seat),
                "gm": seen.is_gm,
            },
            "cast": cast,
            "fight": self._cached(("fight", seen.hidden), lambda: self._fight(seen)),
            "actors": self._cached(
                ("actors", seat, action_forms.any_turn(table, seat)), lambda: action_forms.actors(table, seen)
            ),
        }
        if not seen.is_gm and any(map(is_carried, seen.rules.live_kinds)) and seat in seen.in_play("characters"):
            sections["gear"] = self._cached(("gear", seat), lambda: gear(seen, seat, self.describer()))
        for group in cast:
            for who in group["ids"]:
                sections[f"sheet {who}"] = self._sheet(seen, who)
        if seen.is_gm:
            sheets = {who: sections[f"sheet {who}"] for who in seen.in_play("characters")}
            sections["gear_of"] = self._cached(("gear_of",), lambda: self._gear_of(seen, sheets))
            tools = self._cached(("gm",), lambda: gm_sections.tools(seen) | gm_sections.history(self.table))
            sections["gm"] = (
                gm_sections.links(self.table, self.url, present) | tools | {"on_loopback": self.on_loopback}
            )
        return sections

    def _gear_of(self, seen: View, sheets: Json) -> Json:
        """Returns, for the GM, the gear of each character who carries any."""
        carriers = [who for who, sheet in sheets.items() if any(fact.get("gear") for fact in sheet["facts"])]
        return {who: gear(seen, who, self.describer(gm=True)) for who in carriers}

    def _cached(self, key: tuple[Any, ...], make: Callable[[], T]) -> T:
        if key not in self._cache:
            self._cache[key] = make()
        made: T = self._cache[key]
        return made

    def _sheet(self, seen: View, who: str) -> Json:
        key = seen.sheet_key(who)
        if key not in self._cache:
            sheet, last = seen.sheet(who), self._sheets.get(key[:2])
            if last is None or last[0] != sheet:
                last = self._sheets[key[:2]] = sheet, parts.sheet(seen, sheet)
            self._cache[key] = last[1] | self._text_of(seen, sheet)
        drawn: Json = self._cache[key]
        return drawn

    def _text_of(self, seen: View, sheet: Sheet) -> Json:
        entry = seen.rules.entries(sheet.section).get(sheet.id)
        if entry is None or not (entry.node.get("text") or entry.node.get("gm_notes")) or not seen.shows_text(entry):
            return {}
        blurb = self.describer(gm=seen.is_gm, moves=as_links).blurb(entry)
        text = parts.prose(f"{blurb.text}\n\n{blurb.gm_notes}")
        return {"text": text} if text else {}

    def _under_way(self, seen: View) -> Json | None:
        if (pending := seen.pending()) is None:
            return None
        drawn: Json = {
            "waits_for": seen.name(pending.waits_for),
            "said": parts.lines(pending.said),
            "sealed": [each._asdict() for each in pending.sealed],
            "doing": pending.doing and pending.doing._asdict(),
        }
        stood_in = self.table.question_for_stand_in() if seen.is_gm else None
        drawn |= {"can_stand_in": True} if seen.is_gm and pending.waits_for != GM else {}
        if asked := seen.question() or stood_in:
            drawn |= {"can_go_back": True} if asked.can_go_back and not stood_in else {}
            if asked.newcomer:
                drawn["making"] = {"chosen": seen.chosen_so_far()}
            drawn["question"] = parts.described_question(self.table.game, asked, self.language) | {
                "for": seen.name(asked.who) if asked.who != seen.seat else None,
                "extras": [parts.slot(seen, slot) for slot in seen.gm_extras(under_way=True) if not stood_in],
            }
        return drawn

    def _about(self, is_gm: bool) -> Json:
        rules, describer = self.table.game.rules, self.describer(gm=is_gm, moves=as_links)
        mode = rules.entries("modes").get(rules.mode or "")
        return {
            "title": describer.translator.text(rules.name),
            "text": parts.prose(describer.campaign_text("text")),
            "notes": parts.prose(describer.campaign_text("gm_notes")),
            "mode": mode and {"id": mode.id, "name": describer.translator.text(mode.name), "entry": mode.label},
        }

    def _cast(self, seen: View) -> list[Json]:
        t, groups = seen.translator.format, []
        for kind in sorted(seen.rules.live_kinds, key=lambda kind: kind.section != "characters"):
            ids = seen.in_play(kind.section)
            if kind.section == "characters":
                groups.append({"name": t("Players"), "ids": [id for id in ids if seen.seat_of(id) != GM], "open": True})
                groups.append({"name": t("NPCs"), "ids": [id for id in ids if seen.seat_of(id) == GM], "open": True})
            else:
                groups.append({"name": parts.kind_title(seen, kind), "ids": ids, "open": False})
        return [group for group in groups if group["ids"]]

    def _fight(self, seen: View) -> Json | None:
        if (fight := seen.fight()) is None:
            return None
        order = [{"id": who, "name": seen.name(who), "now": who == fight.turn} for who in fight.order]
        return {"round": fight.round, "order": order}

"""One trial of an entry: a solo table in the position that was found for it, after the moves so far."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace

from rulewright.diagnostics import UsageError
from rulewright.game.answers.lines import quoted, split
from rulewright.game.game import Game
from rulewright.game.gm.command_parser import verbs
from rulewright.game.records import PlayedAction, SuppliedAnswer
from rulewright.lang.errors import Refused
from rulewright.lang.vocabulary import GM, WAY, name_from
from rulewright.packs.rules import Rules
from rulewright.packs.setups import with_settings
from rulewright.scenarios.smoke.line_generator import RANDOM_TEXT
from rulewright.scenarios.trial_setup import TrialSetup, linked, trial_setup
from rulewright.web.studio.project import Project
from rulewright.web.studio.request import NOT_UNDERSTOOD, Json, SelectedEntry, StudioRequest
from rulewright.web.table.solo import SoloMove, SoloTable

_SEEDS = 20  # tried in turn, where the set-up needs some luck
_NAMED_SECTIONS = ("conditions", "encounters", "tables")
_KEPT_OF_SETUP = ("sections", "lines", "line", "target", "seed")


class EntryTrial:
    """Builds a trial from its `state`, which the page keeps: `selection`, `mode`, `options`, `seed`, `setup`, `moves`.

    Only the selection is needed. Raises PackError, Refused or UsageError if the position cannot be set up.
    """

    def __init__(self, project: Project, state: Json) -> None:
        saved = StudioRequest(state)
        self.selected = selected = SelectedEntry.of(saved)
        found = project.linked(selected.scope)
        self.stale, rules = found.stale, found.rules
        # What was picked may since have left the pack.
        self.mode = mode if (mode := saved.get("mode", str, "")) in rules.choice.modes else None
        self.options: dict[str, str] = {
            id: text
            for id, text in saved.get("options", dict, {}).items()
            if id in rules.entries("options") and text in list(rules.entries("options")[id].values["values"])
        }
        earlier, moves = _read_saved(rules, saved)
        rules = replace(rules, setup=with_settings(rules.setup, None, self.options))
        setup = trial_setup(rules, selected.section, selected.id, self.mode, earlier)
        self.setup = replace(setup, base=with_settings(setup.base, None, self.options))
        self.table = SoloTable(self._new_game(saved.get("seed", int, setup.seed)))
        self.entry = self.table.game.rules.entries(selected.section).get(selected.id)
        self.suggestion = self._suggestion()
        self.table.replay(moves)

    def _new_game(self, seed: int) -> Game:
        rules = linked(self.setup.setup())
        for each in range(seed, seed + _SEEDS):
            with suppress(Refused):
                return self.setup.game_under(rules, each)
        return self.setup.game_under(rules)

    @property
    def state(self) -> Json:
        """What the page must keep to have this trial again, as JSON gives it back."""
        state = {
            "selection": self.selected._asdict(),
            "mode": self.mode,
            "options": self.options,
            "seed": self.table.game.seed,
            "setup": {key: getattr(self.setup, key) for key in _KEPT_OF_SETUP},
            "moves": self.table.moves,
        }
        return dict(json.loads(json.dumps(state)))

    def log(self) -> list[tuple[int, list[Json]]]:
        """Returns the table's log, with the set-up labelled, and with the conditions that were given in silence."""
        history, said = self.table.game.history, dict(self.table.whole_log())
        log = []
        for played in history.last(len(self.table.log)):
            lines = said.get(played.number, [])
            words = " ".join(line["text"] for line in lines).lower()
            lines = lines + [
                {"text": f"{self.name_of(who) or name_from(who)} now has the condition {name}.", "private": False}
                for who, name in self._conditions_given(played)
                if name.lower() not in words
            ]
            if 0 < played.number <= len(self.setup.lines):
                lines = [line | {"text": f"To set up the trial: {line['text']}"} for line in lines]
            log += [(played.number, lines)] if lines else []
        return log

    def _conditions_given(self, played: PlayedAction) -> list[tuple[str, str]]:
        """Lists who gained a condition in an action, with the condition's name."""
        gained = self.table.view(GM).conditions_gained(played) if played.number else []
        return [(who, self.name_of(condition)) for who, condition in gained]

    def _suggestion(self) -> Json | None:
        """Returns the line that uses the entry, and its label. What the table can ask for is left to be asked."""
        rules, line, entry = self.table.game.rules, self.setup.line, self.entry
        if entry and entry.section == "creation":
            way = f" {WAY}={entry.id}" * (len(rules.names.creation) > 1)
            return {"line": f"{GM} new Newcomer{way}", "label": "Make a character"}
        if not line:
            return None
        (_, actor), (_, verb), *answers = split(line)
        action = None if actor == GM and verb in verbs(rules.names) else rules.entries("actions").get(verb)
        if action and self.selected.section != "scenarios":
            unasked = [id for id, each in rules.entries("questions").items() if each.setting("typed_only")]
            given = {*action.params, *(entry.params if entry else ()), *unasked}
            answers = [(key, text) for key, text in answers if key in given and not RANDOM_TEXT.fullmatch(text)]
            line = " ".join([actor, verb, *(f"{key}={quoted(text)}" for key, text in answers)])
        named = [name for _, text in answers for id in text.split(",") if (name := self.name_of(id))]
        doing = f"{self.name_of(actor) or actor}: {action.name if action else name_from(verb)}"
        return {"line": line, "label": " · ".join(dict.fromkeys([doing, *named]))}

    def name_of(self, id: str) -> str:
        """Returns the name of whatever has this id, in play or in the rules, or else nothing."""
        seen, kinds = self.table.view(GM), self.table.game.rules.names.kinds
        if id == GM or any(id in seen.in_play(kind.section) for kind in kinds.values() if kind.live):
            return "GM" if id == GM else seen.name(id, start=True)
        named = (kind for kind in kinds.values() if kind.declaration or kind.section in _NAMED_SECTIONS)
        return next((kind.entries[id].name for kind in named if id in kind.entries), "")


def _read_saved(rules: Rules, saved: StudioRequest) -> tuple[TrialSetup, list[SoloMove]]:
    setup = StudioRequest(saved.get("setup", dict, {}))
    earlier = TrialSetup(
        rules.setup,
        sections=setup.get("sections", dict, {}),
        lines=tuple(map(str, setup.get("lines", list, []))),
        line=setup.get("line", str, ""),
        target=setup.get("target", str, "") or None,
        seed=setup.get("seed", int, 0),
    )
    moves = []
    for move in saved.get("moves", list, []):
        match move:
            case [str(line), list(replies)]:
                moves.append(SoloMove(line, tuple(map(_read_reply, replies))))
            case _:
                raise UsageError(NOT_UNDERSTOOD)
    return earlier, moves


def _read_reply(saved: object) -> SuppliedAnswer:
    match saved:
        case [str(who), str(name), str(text), int() | None as nth, _]:
            return SuppliedAnswer(who, name, text, nth)
    raise UsageError(NOT_UNDERSTOOD)

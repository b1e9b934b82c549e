"""Sets up a position in which one entry can be tried: someone who can use it, a target, and a line that uses it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rulewright.diagnostics import PackError, Report, Source, UsageError
from rulewright.game.answers.lines import split
from rulewright.game.answers.values import as_json, read_typed
from rulewright.game.game import Game, new_game
from rulewright.lang.errors import Refused
from rulewright.lang.vocabulary import GM, Entry
from rulewright.packs.nodes import Node
from rulewright.packs.reading import read_yaml
from rulewright.packs.rules import Rules, Setup, link
from rulewright.packs.setups import with_settings
from rulewright.packs.writing import to_yaml
from rulewright.scenarios.discovery import Scenario, expected_refusal
from rulewright.scenarios.smoke.line_generator import Words
from rulewright.scenarios.smoke.runner import is_ruleset
from rulewright.scenarios.trial_search import Demonstration, TrialSearch, values_in

HEADERS = ("pack", "campaign")
_NEW_LINES = 12  # made up for a position whose cards fell otherwise than in the search


@dataclass(frozen=True)
class TrialSetup:
    """A position, as a scenario would write it, and a line to play in it.

    `sections` are added to `base`, and `lines` are then played. `line` has every answer that has no default, and is
    empty if no line was found that uses the entry. `inherited` holds the keys by which a scenario comes to `base`.
    """

    base: Setup
    inherited: dict[str, Any] = field(default_factory=dict)
    sections: dict[str, dict[str, Any]] = field(default_factory=dict)
    lines: tuple[str, ...] = ()
    line: str = ""
    target: str | None = None
    seed: int = 0
    position: Node | None = None

    @property
    def characters(self) -> dict[str, Any]:
        """The characters that were made up. A campaign's own are not among them."""
        return self.sections.get("characters", {})

    @property
    def actor(self) -> str | None:
        return split(self.line)[0][1] if self.line else None

    @property
    def action(self) -> str | None:
        """The id of the line's action, or the verb of the GM's command."""
        return split(self.line)[1][1] if self.line else None

    def setup(self, mode: str | None = None) -> Setup:
        root = read_yaml(Source("<trial>", to_yaml(self.sections)), Report()) if self.sections else None
        overlays = (*self.base.overlays, ("<scenario>", root)) if root else self.base.overlays
        return with_settings(replace(self.base, overlays=overlays), mode, None)

    def game(self, mode: str | None = None, seed: int | None = None) -> Game:
        """Returns a new game in this position. Raises PackError, or Refused if a line of the set-up does not play."""
        return self.game_under(linked(self.setup(mode)), seed)

    def game_under(self, rules: Rules, seed: int | None = None) -> Game:
        """Does as `game` does, with rules that were linked from `setup`."""
        game = new_game(rules, self.seed if seed is None else seed, self.position)
        for line in self.lines:
            if not (outcome := game.play(line)).ok:
                raise Refused(f"The trial cannot be set up, since `{line}` does not play: {outcome.error}")
        return game


def linked(setup: Setup, tracked: bool = False) -> Rules:
    """Links a setup from the files as they were read for it, so it works for rules whose files have since changed."""
    loader, report = setup.packs[0].loader, Report()
    reached, loader.reached = loader.reached, {} if tracked else None
    try:
        rules = link(loader, setup, report)
    finally:
        loader.reached = reached
    if rules is None:
        raise PackError(report.errors)
    return rules


def trial_setup(
    rules: Rules, section: str, id: str, mode: str | None = None, earlier: TrialSetup | None = None
) -> TrialSetup:
    """Finds a position for any entry, a scenario, or one of the `HEADERS`. The same rules give the same position.

    The position of an `earlier` trial is kept if its line still uses the entry.
    Raises UsageError if there is no such entry, and PackError if the game cannot be set up.
    """
    if section == "scenarios":
        return _of_scenario(rules, id, mode)
    start = with_a_ruleset(rules, id if section == "modes" else mode)
    # A stat that was lowered for an earlier version of the entry may no longer need to be.
    if earlier and earlier.line and not any(line.startswith(f"{GM} set ") for line in earlier.lines):
        kept = replace(earlier, base=start.base, inherited=start.inherited)
        if still := _checked(kept, section, id):
            return still
    search = _search(start, section, id)
    entry = search.entry
    if entry and section == "tables":
        return _by_command(start, search, entry)
    is_inert = entry and section == "conditions" and not (entry.triggers or entry.modifiers)
    if not is_inert and (found := search.find()):
        return _written(start, search, found, section, id)
    return _by_command(start, search, entry)


def with_a_ruleset(rules: Rules, mode: str | None = None) -> TrialSetup:
    """Returns a trial with nobody added. A mode does nothing until a ruleset calls it, so it may be lent one."""
    setup, pack = rules.setup, rules.setup.packs[0]
    if setup.header or any(map(is_ruleset, rules.choice.packs)) or not pack.entries("modes"):
        return TrialSetup(with_settings(setup, mode, None))
    ruleset = next(each for each in pack.loader.built_in.values() if is_ruleset(each))
    setup = with_settings(replace(setup, packs=(*setup.packs, ruleset)), mode or rules.mode, None)
    return TrialSetup(setup, {"packs": [each.id for each in setup.packs]})


def _search(trial: TrialSetup, section: str, id: str) -> TrialSearch:
    rules = linked(trial.setup(), tracked=True)
    if section not in HEADERS and id not in rules.entries(section):
        raise UsageError(f"There is no `{id}` among the {section.replace('_', ' ')} of these rules.")
    return TrialSearch(rules, rules.entries(section).get(id))


def _written(start: TrialSetup, search: TrialSearch, found: Demonstration, section: str, id: str) -> TrialSetup:
    """Turns what was found into a trial, with entries in place of its `gm make` lines if that plays as well."""
    *lines, last = found.lines
    named = [who for who in values_in(last) if who in (*search.own, *search.made_up) and who != last[0]]
    other = next((who for who in (search.target_for(last[0]), search.user) if who and who != last[0]), None)
    trial = replace(start, line=" ".join(last), target=named[0] if named else other, seed=found.seed)
    with_entries = _with_lines(trial, search, lines)
    if not with_entries.sections or found.breaks:
        return with_entries
    checked = _checked(with_entries, section, id, found.score.use, make_up=True)
    return checked or replace(trial, lines=tuple(map(" ".join, lines)))


def _with_lines(trial: TrialSetup, search: TrialSearch, lines: list[Words]) -> TrialSetup:
    """Returns a trial with these set-up lines, of which each `gm make` becomes an entry."""
    sections: dict[str, dict[str, Any]] = {}
    others = []
    search.replay([], trial.seed)
    for words in lines:
        if words[:2] == (GM, "make"):
            kind, known = search.rules.names.singulars[words[2]], search.game.run.directory()
            sections.setdefault(kind.section, {})[words[3]] = {
                stat: as_json(read_typed(stat, text, kind.fields[stat].type, known))
                for stat, text in split(" ".join(words[4:]))
            }
        else:
            others.append(" ".join(words))
        search.game.play(" ".join(words))
    return replace(trial, sections=sections, lines=tuple(others))


def _checked(
    trial: TrialSetup, section: str, id: str, use: int | None = None, make_up: bool = False
) -> TrialSetup | None:
    """Returns the trial if its line has this much use of the entry, or else as much as a search would look for.

    With `make_up`, the line's answers may change.
    """
    with suppress(PackError):
        search, lines = _search(trial, section, id), [tuple(each.split(" ")) for each in trial.lines]
        actor, action = trial.actor or GM, search.rules.entries("actions").get(trial.action or "")
        search.user, least = actor, search.least_use if use is None else use

        def last_lines() -> Iterator[Words]:
            yield tuple(trial.line.split(" "))
            for _ in range(_NEW_LINES * make_up):
                search.replay(lines, trial.seed)
                yield from [search.make_up(actor, action)] if action else []

        for last in last_lines():
            found = search.replay([*lines, last], trial.seed)
            if found and (found.score.use >= least or (found.score.names_it and not search.has_scripts)):
                return replace(trial, line=" ".join(last))
    return None


def _by_command(start: TrialSetup, search: TrialSearch, entry: Entry | None) -> TrialSetup:
    """Returns a trial whose line is the GM's command for the entry, or which has no line if there is none."""
    cast = search.cast()
    user = search.user
    commands: list[Words] = []
    if entry and entry.section == "conditions":
        commands = list(search.ways_to_add(entry))
    elif entry and entry.section == "tables":
        commands = [(GM, "roll", entry.id, user)]
    line = next((words for words in commands if search.replay([*cast, words], start.seed)), next(iter(commands), ()))
    target = user if line else search.target_for(user)
    return _with_lines(replace(start, line=" ".join(line), target=target), search, cast)


def _of_scenario(rules: Rules, id: str, mode: str | None) -> TrialSetup:
    """Returns the position before a scenario's last line."""
    pack, header = rules.setup.packs[0], rules.setup.header
    files = [pack.loader.file(Path(header.source.path))] if header else pack.files
    for file in files:
        if (written := file.section("scenarios")) and (node := written.get(id)):
            report = Report()
            node, setup = Scenario(id, node, file, pack.loader, None if header else pack).read(report)
            if setup is None:
                raise PackError(report.errors)
            steps = [step for step in (node.get("steps") or node).items if step.get("do")]
            lines = [step.text_of("do") for step in steps[:-1] if not expected_refusal(step)]
            inherited = {key: value for key, value in node.plain().items() if key not in ("steps", "name", "text")}
            return TrialSetup(
                with_settings(setup, mode, None),
                inherited,
                lines=tuple(lines),
                line=steps[-1].text_of("do") if steps else "",
                seed=inherited.get("seed", 0),
                position=node.get("position"),
            )
    raise UsageError(f"There is no test called `{id}` here.")

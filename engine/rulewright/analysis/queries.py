"""A whole question as plain data, which can be varied, or sent to another process."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from rulewright.analysis.entry_overrides import overridden
from rulewright.analysis.trials import Subject, as_usage_errors
from rulewright.diagnostics import PackError, UsageError, did_you_mean
from rulewright.game.answers.values import read_typed
from rulewright.game.game import Game, new_game
from rulewright.lang.vocabulary import Entry, Field, fold
from rulewright.packs.loader import CORE, Loader
from rulewright.packs.rules import CHANCE, Rules
from rulewright.packs.setups import load_rules


@dataclass(frozen=True)
class Query:
    """A campaign with its settings, and what is asked of it.

    `stats`, each named `who.stat`, stand in for what the campaign gives its characters.

    As in a campaign, a stat of a mode that is not in use is passed over.
    """

    campaign: str = CORE
    subject: Subject = field(default_factory=Subject)
    mode: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    seed: int | None = None
    stats: Mapping[str, str] = field(default_factory=dict)

    def rules(self, loader: Loader | None = None) -> Rules:
        return load_rules(self.campaign, self.mode, self.options, loader)

    def game(self, rules: Rules | None = None) -> Game:
        """Starts the campaign. With no seed here or in the campaign it is 0, so an opening hand is always the same."""
        rules = rules or self.rules()
        if not self.stats:
            return new_game(rules, self.seed)
        known = new_game(rules, self.seed).run.directory()
        with ExitStack() as overrides:
            for name, text in self.stats.items():
                if name.partition(".")[2] in rules.dormant_stats.keys() - rules.names.kinds["characters"].fields.keys():
                    continue
                entry, stat = _stat_called(name, rules)
                with as_usage_errors():
                    value = read_typed(name, text, stat.type, known)
                overrides.enter_context(overridden(entry, "values", entry.values | {stat.id: value}))
            try:
                return new_game(rules, self.seed)
            except PackError as error:
                raise UsageError(error.diagnostics[0].message) from None

    def redeal(self, rules: Rules) -> Callable[[int], Game] | None:
        """Gives a way to start the campaign from any seed, or None if a seed is given and so the deal is settled."""
        if self.seed is not None or rules.seed is not None:
            return None
        return lambda seed: replace(self, seed=seed).game(rules)

    def check_stat(self, name: str, rules: Rules) -> None:
        """Raises UsageError unless `name`, as `who.stat`, could be among `stats`."""
        _stat_called(name, rules)


def _stat_called(name: str, rules: Rules) -> tuple[Entry, Field]:
    who, _, id = name.partition(".")
    kind = next((kind for kind in rules.live_kinds if kind.find(who)), None)
    if kind is None:
        raise UsageError(f"there is no character called `{who}`; {did_you_mean(who, rules.entries('characters'))}")
    stored = {id: stat for id, stat in kind.fields.items() if not stat.derived}
    if fold(id) not in stored:
        raise UsageError(f"`{who}` has no stat called `{id}` that can be set; {did_you_mean(id, stored)}")
    return kind.entries[kind.find(who) or who], stored[fold(id)]


def fingerprint(rules: Rules) -> str:
    """Gives a hash that is equal for equal packs and campaigns, wherever they were read."""
    content = [rules.fingerprints, [root.plain() for _, root in rules.setup.overlays]]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def opening_draws(game: Game) -> list[str]:
    """Gives who was dealt something at set-up."""
    return sorted({answer.who for answer in game.history.last(1)[0].answers if answer.name in CHANCE})

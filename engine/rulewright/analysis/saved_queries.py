"""A query that starts from a saved game."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rulewright.analysis.queries import Query
from rulewright.analysis.trials import as_usage_errors, encounter_called
from rulewright.diagnostics import UsageError
from rulewright.game.answers.lines import quoted
from rulewright.game.answers.values import read_typed
from rulewright.game.game import Game
from rulewright.game.gm.commands import find_anything, find_stat
from rulewright.packs.loader import Loader
from rulewright.packs.rules import Rules
from rulewright.saves.file import is_a_save
from rulewright.saves.snapshots import SaveSnapshot


@dataclass(frozen=True)
class SavedQuery(Query):
    """A query about a save, as it stood when the query was made. Its `stats` are set as the GM would set them."""

    snapshot: SaveSnapshot = field(kw_only=True)

    def rules(self, loader: Loader | None = None) -> Rules:
        return self.snapshot.rules(self.mode, self.options)

    def game(self, rules: Rules | None = None) -> Game:
        """Resumes the game in memory. A `seed` is for the runs of a simulation, and deals nothing anew."""
        game = self.snapshot.game(rules or self.rules())
        for name, text in self.stats.items():
            _set_stat(game, name, text)
        if self.seed is not None:
            game.seed = self.seed
        wanted, under_way = self.subject.encounter, game.run.fight.encounter
        if wanted and game.world.fight_on and encounter_called(game, wanted) is not under_way:
            way_out = f"ask for `{under_way.id}`" if under_way else "it is no encounter, so ask about a line"
            raise UsageError(f"`{wanted}` cannot start, since another fight is under way in this save; {way_out}")
        return game

    def redeal(self, rules: Rules) -> None:
        """A save's hands are dealt already."""

    def check_stat(self, name: str, rules: Rules) -> None:
        who, _, id = name.partition(".")
        with as_usage_errors():
            find_stat(find_anything(self.snapshot.game(rules).run, who)[1], id)


def query_at(path: str, *asked: Any) -> Query:
    """Builds a query about a campaign, a pack or a save. `asked` are the further fields of a `Query`."""
    if not is_a_save(Path(path)):
        return Query(path, *asked)
    snapshot = SaveSnapshot.of(Path(path))
    return SavedQuery(snapshot.campaign, *asked, snapshot=snapshot)


def _set_stat(game: Game, name: str, text: str) -> None:
    word, _, id = name.partition(".")
    game.cancel()
    with as_usage_errors():
        run = game.look()
        who, kind = find_anything(run, word)
        if id in game.rules.dormant_stats and id not in kind.fields:
            return
        stat = find_stat(kind, id)
        value = read_typed(name, text, stat.type, run.directory())
        if not stat.derived and (kept := run.stats.bounded(who, stat, value)) != value:
            raise UsageError(f"`{name}` cannot be {text}; the nearest that it can be is {kept}")
    if not (outcome := game.play(f"gm set {who} {stat.id} {quoted(text)}")).ok:
        raise UsageError(outcome.error)

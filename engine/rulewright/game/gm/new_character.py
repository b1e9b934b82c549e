"""Carries out `gm new`, which makes a character by the packs' creation script."""

from __future__ import annotations

from rulewright.diagnostics import did_you_mean
from rulewright.game.answers.lines import find_who
from rulewright.game.gm.commands import Named, read_value
from rulewright.game.ids import id_from
from rulewright.game.records import SuppliedAnswer
from rulewright.game.run import Run
from rulewright.game.stat_declarations import stored_stats
from rulewright.lang.errors import Invalid
from rulewright.lang.text import compose, translatable
from rulewright.lang.vocabulary import GM, fold
from rulewright.packs.rules import CHANCE

ARRIVAL = translatable("{who} comes into play, as `{id}`.")


def id_in(words: list[tuple[str, str]]) -> str:
    """Gives the id that the words after `gm new` ask for."""
    named = {fold(key): text for key, text in words if key}
    return id_from(named.get("id") or " ".join(text for key, text in words if not key))


def answers_in(words: list[tuple[str, str]], run: Run, seat: str | None) -> dict[int, SuppliedAnswer]:
    """Gives the answers among the words of a line, by their places. The GM may answer for the new character."""
    newcomer, found = id_in(words), {}
    for at, (key, text) in enumerate(words):
        who, _, name = fold(key).rpartition(".")
        if key and name != "id" and (name in run.names.answers or name in run.names.creation_answers):
            who = who if who in ("", newcomer) else find_who(who, run.directory())
            found[at] = SuppliedAnswer(who, name, text, None, seat if name in CHANCE else None)
    return found


def new(run: Run, values: list[str], named: Named) -> None:
    """Makes a character. A stat that the line gives, and that the script cannot ask for, is set before it starts."""
    names, kind, name = run.names, run.names.kinds["characters"], " ".join(values)
    stats, id = stored_stats(kind), named.pop("id", None)
    given = {"npc": False} | ({"name": name} if id else {})
    for key in list(named):
        if key in stats and key not in names.creation_answers:
            given[key] = read_value(run, key, named.pop(key), stats[key].type)
        elif key.rpartition(".")[2] not in (*names.answers, *names.creation_answers):
            help = did_you_mean(key, [*sorted(names.creation_answers), *stats], "leave it out")
            raise Invalid(f"a new character is not asked for `{key}`, and has no such stat", help, key)
    with run.creation.step_by_step():
        who = run.entities.make(kind, id or name, None, given, creation_script=run.creation.run_script)
    for warning in run.attempt.warnings:
        run.tell(warning, [GM, who])
    run.tell(compose(ARRIVAL, who=run.reference(who, start=True), id=who))

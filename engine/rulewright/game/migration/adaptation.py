"""Makes a state that was played under other rules fit these. It needs no knowledge of what the others were."""

from __future__ import annotations

from functools import partial

from rulewright.diagnostics import PackError, Report, Span
from rulewright.game.answers.chance import Chance, SeededChance
from rulewright.game.answers.supplied import SuppliedAnswers
from rulewright.game.migration.orphaned_state import OrphanFilter, is_valid_value
from rulewright.game.migration.renames import Renamer
from rulewright.game.records import Message
from rulewright.game.run import Run
from rulewright.game.setup import dealt_cards, enter, report_failures, starting_entries, verify_all
from rulewright.lang.copies import makes_copies
from rulewright.lang.vocabulary import GM, Entry, Field, Kind

# Cards that are dealt when the rules change come from a stream of chance that no action has.
_FIRST_STREAM = 2**62


def adapt(run: Run, seed: int, count: int, checks: bool) -> list[Message]:
    """Fits the run's world to its rules after `count` actions, and gives the messages about that. Raises PackError.

    It cannot be rolled back, so give it a copy of the world. With `checks`, all is checked as at the set-up, but of the
    live entries only the newcomers.
    """
    chance, report = SeededChance(seed, _FIRST_STREAM + count), Report()
    run.begin(chance)
    run.stats.keeps_all_excess = True
    renamer = Renamer(run)
    renamer.carry_over()
    orphans = OrphanFilter(run, renamer)
    orphans.kinds()
    newcomers = _bring_in(run, orphans, report)
    orphans.conditions()
    orphans.stats()
    _deal_to_the_deckless(run, chance)
    everyone = [(kind, who) for kind in run.rules.live_kinds for who in run.world.roster(kind.section)]
    fresh = {entry.id: list(run.names.kinds[entry.section].fields.values()) for entry in newcomers}
    fresh |= {who: _take_written(run, orphans, kind, who) for kind, who in everyone if who not in fresh}
    whole = run.rules.choice.packs[-1].header.key_span
    report_failures(run, report, whole, partial(_fill_conditions, run))
    for kind, who in everyone:
        report_failures(run, report, _span(kind, who, whole), partial(run.entities.fill, kind, who))
    if checks and not report.errors:
        verify_all(run, report, newcomers)
    for kind, who in everyone if not report.errors else ():
        report_failures(run, report, _span(kind, who, whole), partial(_start, run, orphans, kind, who, fresh[who]))
    if not report.errors:
        report_failures(run, report, whole, partial(_finish, run, newcomers))
    if report.errors:
        raise PackError(report.errors)
    orphans.note_stand_ins()
    return [*(Message.of(text, (GM,)) for text in orphans.told()), *run.attempt.messages]


def _span(kind: Kind, who: str, otherwise: Span) -> Span:
    return kind.entries[who].node.key_span if who in kind.entries else otherwise


def _bring_in(run: Run, orphans: OrphanFilter, report: Report) -> list[Entry]:
    """Brings in the entries that are new in the files. One made in play and written down since is not new."""
    newcomers = []
    for entry in starting_entries(run.rules):
        section = run.world.section_of(entry.id)
        if section is None and run.world.introduced_as(entry.id) != entry.section:
            enter(run, entry, report)
            newcomers.append(entry)
            orphans.tell("New in play: ", entry.id)
        elif section == entry.section:
            run.world.mark_introduced(entry.id, section)
        elif section:
            message = f"`{entry.id}` is taken: one of the {section} in this game is called that"
            report.error("name-clash", entry.node.key_span, message, "pick another id")
    return newcomers


def _deal_to_the_deckless(run: Run, chance: Chance) -> None:
    """Starts an attempt with the campaign's `deal`, for those who have no pile yet, since it needs a whole deck."""
    piles = [field.id for field in run.names.kinds["characters"].fields.values() if field.type.name == "pile"]
    deal = [item for item in dealt_cards(run.rules) if not any(run.world.has(item.who, id) for id in piles)]
    run.begin(chance, supplied=SuppliedAnswers.of(deal))
    run.attempt.top_up = True


def _take_written(run: Run, orphans: OrphanFilter, kind: Kind, who: str) -> list[Field]:
    """Gives the stats that are new to `who`. Where its entry in the files has a value for one, it takes that."""
    lacking = run.entities.lacking(kind, who)
    entry = run.entry_of(kind, who) if makes_copies(kind) else kind.entries.get(who)
    if entry is None and makes_copies(kind) and run.world.model_of(who):
        orphans.tell("Warning: the rules have no entry now for ", who, ". It stays, but does nothing until they do.")
    written = entry.values if entry else {}
    for field in lacking:
        if field.id in written and is_valid_value(run, written[field.id], field.type):
            run.world.set(who, field.id, written[field.id])
    fresh = [field for field in lacking if (who, field.id) not in orphans.replaced]
    for field in fresh:
        orphans.tell_of_stat("Stats that come into play", field)
    return fresh


def _fill_conditions(run: Run) -> None:
    for id in run.world.active_conditions:
        run.conditions.fill(id)


def _start(run: Run, orphans: OrphanFilter, kind: Kind, who: str, fresh: list[Field]) -> None:
    if not run.world.exists(who):
        return
    for field in kind.fields.values():
        value = run.world.get(who, field.id)
        run.stats.fit(who, field, keeps_excess=True)
        if (now := run.world.get(who, field.id)) != value and type(now) is type(value) is int:
            if now == run.stats.bounded(who, field, value):
                news = f"is brought {'down' if now < value else 'up'} to its limit for "
                orphans.tell(f"The {field.name} {news}", who, ". The difference comes back if the limit does.")
            else:
                orphans.tell(f"The {field.name} gets back the {abs(now - value)} that an earlier limit cut, for ", who)
    run.entities.start(who, fresh)


def _finish(run: Run, newcomers: list[Entry]) -> None:
    fight = run.fight
    if run.world.encounter:
        sides = fight.encounter.values["sides"] if fight.encounter else {}
        if any(run.world.side_of(who) not in sides for who in run.world.fight_order):
            run.tell("Warning: the encounter or one of its sides is gone, so its fight stops.", [GM])
            fight.end_fight()
    for entry in newcomers:
        if entry.section == "characters":
            fight.join(entry.id)
            run.events.happens("arriving", who=entry.id)
    run.finish()

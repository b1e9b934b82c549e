"""Sets a game up: everyone comes into play, is checked, and is dealt what the mode deals."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from functools import partial

from rulewright.diagnostics import Report, Span, did_you_mean
from rulewright.game.records import SuppliedAnswer
from rulewright.game.run import Run
from rulewright.lang import limits
from rulewright.lang.errors import Invalid, Refused, ScriptError
from rulewright.lang.vocabulary import Entry, Field, fold
from rulewright.packs.declarations import singular_of
from rulewright.packs.rules import CHANCE, Rules

CARDS = CHANCE[1]


def dealt_cards(rules: Rules) -> list[SuppliedAnswer]:
    """Gives the `deal`, as a line would give it."""
    deal = rules.setup.deal
    return [
        SuppliedAnswer(fold(who), CARDS, ",".join(card.text for card in cards.items)) for who, cards in deal.items()
    ]


def starting_entries(rules: Rules) -> list[Entry]:
    """Gives the live entries that the files put in play."""
    return [entry for kind in rules.live_kinds for entry in kind.entries.values() if not entry.setting("template")]


def open_game(run: Run, report: Report) -> None:
    """Sets a game up, and reports each mistake at its place. With an error, the state is not fit to play."""
    rules, entries = run.rules, starting_entries(run.rules)
    run.attempt.top_up = True
    for entry in entries:
        enter(run, entry, report)
    for entry in entries:
        report_failures(
            run, report, entry.node.key_span, partial(run.entities.fill, run.names.kinds[entry.section], entry.id)
        )
    for entry in entries if not report.errors else ():
        report_failures(run, report, entry.node.key_span, partial(run.entities.bound_defaults, entry))
    if report.errors:
        return
    verify_all(run, report)
    _check_deal(rules, report)
    if report.errors or any(entry.flawed for entry in entries):
        return
    for entry in entries:
        deal = next((node for who, node in rules.setup.deal.items() if fold(who) == entry.id), None)
        start = partial(run.entities.start, entry.id, run.names.kinds[entry.section].fields.values())
        started = report_failures(run, report, deal.span if deal else entry.node.key_span, start)
        left = dict(run.attempt.typed_chance).get((CARDS, entry.id))
        if started and deal and left and (CARDS, entry.id) in run.attempt.used_chance:
            message = f"`{entry.id}` is dealt more cards than set-up draws"
            report.error("wrong-value", deal.items[-len(left)].span, message, f"leave out {', '.join(left)}")
    for step in (partial(run.events.happens, "game_start"), run.finish):
        if not report.errors:
            report_failures(run, report, rules.choice.packs[-1].header.key_span, step)


def enter(run: Run, entry: Entry, report: Report) -> None:
    kind = run.names.kinds[entry.section]
    report_failures(run, report, entry.node.key_span, partial(run.entities.enter, kind, entry.id, entry.values))
    run.world.mark_introduced(entry.id, entry.section)


def verify_all(run: Run, report: Report, only_live: Container[Entry] | None = None) -> None:
    """Runs the checks of every entry. With `only_live`, other live entries are left alone: they have had theirs."""
    for kind in run.names.kinds.values():
        for entry in kind.entries.values() if kind.declaration else ():
            if not entry.flawed and (only_live is None or not kind.live or entry in only_live):
                verify(run, entry, report)


def verify(run: Run, entry: Entry, report: Report) -> None:
    """Runs the checks that an entry's kind and its fields declare."""
    kind = run.names.kinds[entry.section]
    assert kind.declaration
    with run.trial():
        if kind.live and entry.setting("template"):
            run.entities.enter(kind, entry.id, entry.values)
            report_failures(run, report, entry.node.key_span, partial(run.entities.fill, kind, entry.id))
        for field in kind.fields.values():
            span = (entry.node.get(field.id) or entry.node).key_span
            if kind.live:
                report_failures(run, report, span, partial(run.entities.verify, entry.id, field))
            elif "check" in field.scripts:
                report_failures(run, report, span, partial(field.scripts["check"], run, entry.id))
        if check := kind.declaration.scripts.get("check"):
            report_failures(run, report, entry.node.key_span, partial(check, run, entry.id))


def report_failures(run: Run, report: Report, span: Span, step: Callable[[], object]) -> bool:
    """Takes a step, and reports at `span` whatever stops it."""
    # Each entry has a budget of its own, so that a large pack is not taken for an endless loop.
    run.steps = limits.STEPS
    if run.attempt.stopped:
        return False
    try:
        step()
    except Refused as fault:
        report.error("against-the-rules", span, str(fault), "change it, or change the rule with a `patch`")
    except Invalid as fault:
        report.error("wrong-value", span, fault.message, fault.help or "change it")
    except ScriptError as fault:
        run.attempt.stopped = True
        message = f"`{fault.script or 'set-up'}` was stopped: {fault.message}"
        report.error("script-stopped", fault.span or span, message, f"it ran for what stands at {span}")
    else:
        return True
    finally:
        for warning in run.attempt.warnings:
            report.warn("rules-advice", span, warning, "if that is meant, write `# allow: rules-advice` on the line")
        run.attempt.warnings.clear()
    return False


def _check_deal(rules: Rules, report: Report) -> None:
    """Checks the `deal`, and the piles that characters are given for a mode that is not in use."""
    characters, stats = rules.entries("characters"), rules.names.kinds["characters"].fields
    dormant = [id for id, stat in rules.dormant_stats.items() if id not in stats and _is_pile(stat)]
    hands = [node for each in characters.values() for id in dormant if (node := each.node.get(id))]
    if not (hands or rules.setup.deal):
        return
    cards = {fold(word): word for word in _card_words(rules)}
    for hand in hands:
        if not isinstance(hand.value, list):
            report.error("wrong-value", hand.span, "this must be a list", "put the cards in square brackets")
    for who, hand in rules.setup.deal.items():
        if fold(who) not in characters:
            report.error(
                "unknown-entry",
                hand.key_span,
                f"there is no character called `{who}`",
                did_you_mean(who, characters),
                who,
            )
    for hand in (*hands, *rules.setup.deal.values()):
        for card in hand.items:
            if fold(card.text) not in cards and not isinstance(card.value, int):
                help = did_you_mean(card.text, cards.values(), "write it as a line would")
                report.error("unknown-entry", card.span, f"there is no card called `{card.text}`", help, card.text)


def _is_pile(stat: Field) -> bool:
    """Says whether a stat is a pile, by its declaration, since the kind that it holds may not be linked."""
    return str(stat.setting("type")).startswith("pile of ")


def _card_words(rules: Rules) -> Iterator[str]:
    """Yields every way to name what a pile can hold, in this mode or another."""
    packs = [*rules.choice.packs, *rules.choice.dormant]
    stats = [node.text_of("type") or node.text for pack in packs for node in pack.entries("stats").values()]
    piled = {type.removeprefix("pile of ") for type in stats if type.startswith("pile of ")}
    piled |= {
        field.type.item.name for field in rules.names.kinds["characters"].fields.values() if field.type.name == "pile"
    }
    sections = {id: node for pack in packs for id, node in pack.entries("kinds").items()}
    sections |= {id: entry.node for id, entry in rules.entries("kinds").items()}
    for section, node in sections.items():
        if {section, node.text_of("singular") or singular_of(section)} & piled:
            entries = {id: node for pack in packs for id, node in pack.entries(section).items()}
            for id, entry in (entries | {id: each.node for id, each in rules.entries(section).items()}).items():
                yield from (id, entry.text_of("name", id), *entry.texts_of("also_called"))

"""The `show` command."""

from __future__ import annotations

import textwrap
from pathlib import Path

import click

from rulewright.authoring.columns import columns_of, find_kind, written_entries, written_kinds
from rulewright.authoring.resolved_entries import ResolvedField, as_they_stand, find_entry, find_in_play, resolve_fields
from rulewright.book.cast import MADE_IN_PLAY, entries_now
from rulewright.cli.common import format_option, game_options
from rulewright.cli.output import echo, echo_json, show_list
from rulewright.diagnostics import Span
from rulewright.game.game import Game, new_game
from rulewright.game.view import view
from rulewright.lang.vocabulary import GM, Entry, Kind
from rulewright.packs.rules import Rules
from rulewright.packs.setups import load_rules
from rulewright.packs.writing import to_yaml
from rulewright.saves.file import is_a_save
from rulewright.saves.snapshots import game_at

_VALUE_WIDTH = 34  # the places of short values line up after this


@click.command("show")
@click.argument("path")
@click.argument("section", metavar="[KIND", required=False)
@click.argument("id", metavar="[ID]]", required=False)
@game_options
@format_option()
def command(
    path: str,
    section: str | None,
    id: str | None,
    seed: int | None,
    mode: str | None,
    options: dict[str, str],
    format: str,
) -> None:
    """Show an entry as the rules see it, after all patches, with the pack and line that each field came from.

    PATH is a pack, a campaign, or the name of a built-in one. KIND is a section's name. Without an ID, this lists
    what the kind holds and the fields that its entries may have. Without a KIND, it lists the kinds.

    PATH may also be a save. Whoever is in play is then shown as they now stand.
    """
    saved = game_at(path, seed, mode, options) if is_a_save(Path(path)) else None
    rules = saved.rules if saved else load_rules(path, mode, options)
    if section is None:
        return _kinds(rules, saved, format)
    kind = find_kind(rules, section)
    if id is None:
        return _entries(rules, saved, kind, format)
    if saved:
        entry = find_in_play(saved, kind, id)
        fields = as_they_stand(saved, kind, entry)
    else:
        entry = find_entry(rules, kind, id)
        fields = resolve_fields(new_game(rules, seed), kind, entry)
    if format == "json":
        return echo_json({"id": entry.id} | {field.key: field.as_json for field in fields})
    echo(f"{entry.id + ':':<{_VALUE_WIDTH}}  # {_place(entry.node.key_span)}")
    for field in fields:
        _field(field)
    return None


def _place(span: Span) -> str:
    """Says where a span is. A campaign's file belongs to no pack, and a flag has no line."""
    if span.source.path == MADE_IN_PLAY:
        return "made in play"
    if span.source.path.startswith("<"):
        return "the command line"
    return f"{span.source.pack or 'the campaign'}, {span.source.path}:{span.line}"


def _field(field: ResolvedField) -> None:
    lines = to_yaml({field.key: field.as_written}, indent=2).splitlines()
    said = ": ".join(filter(None, [field.implied, "; then ".join(map(_place, field.places))]))
    # What is printed can be pasted into a pack, so the comment may not cut into a folded value.
    at = 0 if lines[0].endswith((":", "|", "|-")) else -1
    lines[at] = f"{lines[at]:<{_VALUE_WIDTH}}  # {said}"
    echo("\n".join(lines))


def _listed(rules: Rules, saved: Game | None, kind: Kind) -> list[Entry]:
    if saved and kind.live and not kind.single:
        return entries_now(view(saved, GM), kind.section)
    return list(written_entries(rules, kind).values())


def _kinds(rules: Rules, saved: Game | None, format: str) -> None:
    counts = {section: len(_listed(rules, saved, kind)) for section, kind in sorted(written_kinds(rules).items())}
    if format == "json":
        echo_json({"kinds": [{"id": section, "entries": count} for section, count in counts.items()]})
    else:
        echo(f"The kinds of {rules.name}, and how many entries each has:")
        show_list([(section, str(count)) for section, count in counts.items()])


def _entries(rules: Rules, saved: Game | None, kind: Kind, format: str) -> None:
    columns = columns_of(rules, kind).values()
    entries = [
        {"id": each.id, "name": each.name, "pack": each.pack.strip("<>")} for each in _listed(rules, saved, kind)
    ]
    if format == "json":
        fields = [{"id": column.key, "needed": column.needed, "text": column.help} for column in columns]
        echo_json({"kind": kind.section, "entries": entries, "fields": fields})
        return
    echo(f"{kind.section}, and the pack of each:" if entries else f"There are no {kind.section} yet.")
    show_list([list(entry.values()) for entry in entries])
    echo("\nThe keys that each may have:")
    show_list(
        [
            (column.key, column.holds + ", needed" * column.needed, textwrap.shorten(column.help, 90, placeholder=" …"))
            for column in columns
        ]
    )

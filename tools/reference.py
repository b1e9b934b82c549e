"""Writes the reference pages that come from the engine's own tables and from the built-in packs."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from rulewright.cli import group
from rulewright.lang.calls import FUNCTIONS
from rulewright.lang.name_resolution import GLOBALS
from rulewright.lang.types import NOTHING
from rulewright.lang.vocabulary import Entry, Field
from rulewright.packs.schema_validation import definition, file_schema
from rulewright.packs.setups import load_rules

DOCS = Path(__file__).resolve().parent.parent / "docs"
MADE = "<!-- Written by tools/reference.py. -->\n"
SHARED_KEYS = ("name", "text", "ruling", "like", "also_called", "renamed_from", "unless")
EXIT_STATUSES = {
    "0": "All is well. `check` may have given warnings, and `play` may have refused lines.",
    "1": "A mistake was found, a scenario failed, or a pack does not load. With `--strict`, a warning counts too.",
    "2": "The command was typed wrongly, a path is missing, there is nothing to work on, or odds cannot be counted.",
}


def table(header: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) for row in rows]
    return "".join(f"| {line} |\n" for line in [header, " | ".join("---" for _ in header.split("|")), *lines]) + "\n"


def _flags(command: click.Command, context: click.Context) -> list[tuple[str, str]]:
    """Gives each flag of a command with its help, as `--help` prints them."""
    options = (each for each in command.params if isinstance(each, click.Option))
    return [record for each in options if (record := each.get_help_record(context))]


def _flag_table(flags: Iterable[tuple[str, str]]) -> str:
    return table("Flag | Does", ((f"`{flag}`", text.replace("<", "\\<")) for flag, text in flags))


def _usage(command: click.Command, context: click.Context) -> str:
    """Gives what `--help` prints above the flags."""
    formatter = context.make_formatter()
    command.format_usage(context, formatter)
    command.format_help_text(context, formatter)
    return formatter.getvalue()


def commands() -> str:
    top = click.Context(
        group, info_name="rulewright", **group.context_settings, terminal_width=100, max_content_width=100
    )
    usages, flags = {}, {}
    for name in group.list_commands(top):
        command = group.get_command(top, name)
        assert command
        context = click.Context(command, top, name)
        usages[name], flags[name] = _usage(command, context), _flags(command, context)
    uses = Counter(flag for listed in flags.values() for flag in listed)
    common = sorted(flag for flag, count in uses.items() if count > 1 and not flag[0].startswith("--format"))

    page = "# Commands\n\n`rulewright COMMAND --help` describes one command.\n\n## Exit status\n\n"
    page += table("Status | Means", EXIT_STATUSES.items())
    page += "## Flags that several commands take\n\n" + _flag_table(common)
    page += "`--format` picks the [form of the output](output.md). With `json`, standard output is JSON alone.\n\n"
    for name, usage in usages.items():
        shared = [each for each in flags[name] if each in common or each[0].startswith("--format")]
        own = [each for each in flags[name] if each not in shared]
        page += f"## {name}\n\n```text\n{usage}```\n\n" + (_flag_table(own) if own else "")
        if shared:
            # The choices of `--format` differ from one command to the next.
            listed = ", ".join(f"`{flag if flag.startswith('--format') else flag.split()[0]}`" for flag, _ in shared)
            page += f"It {'also ' * bool(own)}[takes](#flags-that-several-commands-take) {listed}.\n\n"
    return page


def functions() -> str:
    page = "# Built-in functions\n\nEvery script has these. [The language](language.md) says how scripts are written, "
    page += "and [the built-in packs](vocabulary.md) add their own.\n\n"
    page += "In a usage, `x?` may be left out, `x=` may be left out and is given by name, and `…` stands for more.\n\n"
    page += "## Names\n\n" + table("Name | Is", ((f"`{name}`", text) for name, text in GLOBALS.items()))
    for topic in sorted({each.topic for each in FUNCTIONS.values()}):
        rows = ((f"`{each.usage}`", each.text) for each in FUNCTIONS.values() if each.topic == topic)
        page += f"## {topic}\n\n" + table("Function | Does", rows)
    return page


def _described(schema: dict[str, Any]) -> str:
    if "description" in schema or "$ref" not in schema:
        return str(schema.get("description", ""))
    return _described(definition(schema["$ref"].rpartition("/")[2]))


def _key_meanings(name: str) -> dict[str, str]:
    return {key: _described(each) for key, each in definition(name).get("properties", {}).items()}


def _shared_meanings() -> dict[str, str]:
    return {key: _described(definition(f"key_{key}")) for key in SHARED_KEYS}


def _is_entry(name: str) -> bool:
    """Says whether a definition takes all the keys of any entry."""
    return _shared_meanings().items() <= _key_meanings(name).items()


def _key_table(name: str, title: str, homes: dict[tuple[str, str], str]) -> str:
    """Lists the keys of one definition. Keys that an earlier table explains share a row, which links to that table.

    `homes` gives the title under which each key and its meaning was first listed. This adds the new ones to it.
    """
    meanings = _key_meanings(name)
    if _is_entry(name):
        meanings = {key: meaning for key, meaning in meanings.items() if key not in SHARED_KEYS}
    by_home: dict[str, list[str]] = {}
    for key, meaning in meanings.items():
        by_home.setdefault(homes.setdefault((key, meaning), title), []).append(key)

    def cell(key: str) -> str:
        return f"`{key}`" + " (needed)" * (key in definition(name).get("required", ()))

    linked = {home: keys for home, keys in by_home.items() if home != title and len(keys) > 1}
    rows = [(cell(key), text) for key, text in meanings.items() if homes[key, text] not in linked]
    for home, keys in linked.items():
        link = f"[{home}](#{home.strip('`').lower().replace(' ', '-')})"
        rows.append((", ".join(map(cell, keys)), f"See {link}."))
    return table("Key | Means", rows) if rows else ""


def keys() -> str:
    titles = {"scenario": "A scenario", "param": "A parameter", "stat": "A field of a kind", "modifier": "A modifier"}
    titles |= {"held": "An entry of a held kind"}
    sections = [name for name in file_schema()["properties"] if name in file_schema()["definitions"]]
    of_entries = ", ".join(f"`{name}`" for name in sections if _is_entry(name))
    page = "# Keys\n\nEvery key of the engine's own sections. [Files and packs](formats.md) says how they fit together."
    page += f"\n\n## Any entry\n\nEach entry of {of_entries} also takes these keys."
    page += "\n\n" + table("Key | Means", ((f"`{key}`", text) for key, text in _shared_meanings().items()))
    homes = dict.fromkeys(_shared_meanings().items(), "Any entry")
    for name in [*sections, *titles]:
        title = titles.get(name, f"`{name}`")
        if _key_meanings(name):
            page += f"## {title}\n\n{_described(definition(name))}\n\n{_key_table(name, title, homes)}"
    return page


def _type(field: Field) -> str:
    return re.sub(r"^an? ", "", str(field.type)).replace("`", "") + " or none" * field.type.maybe


def _text(entry: Entry) -> str:
    return str(entry.node.text_of("text"))


def _fields(fields: Iterable[Field]) -> str:
    return ", ".join(f"`{each.id}` ({_type(each)})" for each in fields if each.node)


def _options(options: Iterable[Entry]) -> str:
    rows = [(f"`{each.id}`", ", ".join(each.values["values"]), _text(each)) for each in options]
    return table("Option | Values, the default first | Means", rows) if rows else ""


def vocabulary() -> str:
    page = "# What the built-in packs offer\n\nThe names that your scripts can use when your pack requires these. "
    page += "`core` is always there. `rulewright show PACK SECTION ID` prints any of them whole.\n\n"
    for pack in ("core", "energy", "unisystem", "gear"):
        rules = load_rules(pack)
        own = {
            section: [e for e in kind.entries.values() if e.pack == pack] for section, kind in rules.names.kinds.items()
        }
        page += f"## {pack}\n\n"
        rows: list[tuple[str, ...]] = []
        for entry in own["kinds"]:
            kind = rules.names.kinds[entry.id]
            scripts = [f"script `{id}({', '.join(each.given)})`" for id, each in kind.scripts.items()]
            fields = _fields(() if entry.id == "characters" else kind.fields.values())
            rows.append((f"`{entry.id}`", ", ".join(filter(None, [fields, *scripts])), _text(entry)))
        page += table("Kind | Keys | Is", rows)
        page += _options(own["options"])
        page += table("Stat | Type | Is", ((f"`{e.id}`", _type(e.fields["value"]), _text(e)) for e in own["stats"]))
        for section, header in (("events", "Event"), ("records", "Record"), ("conditions", "Condition")):
            rows = [(f"`{e.id}`", _fields(e.fields.values()), _text(e)) for e in own[section]]
            page += table(f"{header} | Fields | Is", rows) if rows else ""
        # A procedure with no text is a detail of its pack.
        rows = [
            (f"`{e.id}({', '.join(s.given)})`", "" if s.returns is NOTHING else str(s.returns), _text(e))
            for e in own["procedures"]
            if (s := e.signature) and _text(e)
        ]
        page += table("Procedure | Gives | Does", rows)
    return page + "## cards and hand\n\n" + _options(load_rules("hand").entries("options").values())


def pages() -> dict[Path, str]:
    return {
        DOCS / f"{make.__name__}.md": MADE + make().rstrip() + "\n" for make in (commands, functions, keys, vocabulary)
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")

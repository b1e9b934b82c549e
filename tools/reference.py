"""Writes the reference pages that come from the engine's own tables and from the built-in packs."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from rulewright.cli import group
from rulewright.lang.calls import FUNCTIONS
from rulewright.lang.name_resolution import GLOBALS
from rulewright.lang.phrases import PHRASES, in_number
from rulewright.lang.types import NOTHING
from rulewright.lang.vocabulary import Entry, Field
from rulewright.packs.schema_validation import definition, file_schema
from rulewright.packs.setups import load_rules

DOCS = Path(__file__).resolve().parent.parent / "docs"
MADE = "<!-- Written by tools/reference.py. -->\n"
SHARED_KEYS = ("name", "text", "ruling", "like", "also_called", "renamed_from", "unless")


def table(header: str, rows: Iterable[Iterable[str]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) for row in rows]
    return "".join(f"| {line} |\n" for line in [header, " | ".join("---" for _ in header.split("|")), *lines]) + "\n"


def commands() -> str:
    page = "# Commands\n\nExit status: 0 all is well, refused lines in `play` included; 1 findings, failed scenarios "
    page += "or packs that do not load; 2 a wrong call, a missing path, nothing to work on, or odds that cannot be "
    page += "counted. With `--format json`, standard output is JSON alone.\n\n"
    top = click.Context(
        group, info_name="rulewright", **group.context_settings, terminal_width=100, max_content_width=100
    )
    for name in group.list_commands(top):
        command = group.get_command(top, name)
        assert command
        page += f"## {name}\n\n```text\n{command.get_help(click.Context(command, top, name))}\n```\n\n"
    return page


def functions() -> str:
    page = "# Built-in functions\n\nEvery script has these. [The language](language.md) says how scripts are written, "
    page += "and [the built-in packs](vocabulary.md) add their own.\n\n"
    page += "In a usage, `x?` may be left out, `x=` may be left out and is given by name, and `…` stands for more.\n\n"
    page += "## Names\n\n" + table("Name | Is", ((f"`{name}`", text) for name, text in GLOBALS.items()))
    for topic in sorted({each.topic for each in FUNCTIONS.values()}):
        of_topic = ((name, each) for name, each in FUNCTIONS.items() if each.topic == topic)
        rows = ((f"`{each.usage}`", each.text, in_number(PHRASES[f"{name}()"])) for name, each in of_topic)
        page += f"## {topic}\n\n" + table("Function | Does | Reads", rows)
    return page


def _described(schema: dict[str, Any]) -> str:
    if "description" in schema or "$ref" not in schema:
        return str(schema.get("description", ""))
    return _described(definition(schema["$ref"].rpartition("/")[2]))


def _key_meanings(name: str) -> dict[str, str]:
    return {key: _described(each) for key, each in definition(name).get("properties", {}).items()}


def _key_table(name: str) -> str:
    """Lists the keys of one definition. A group of keys that it shares with another becomes a link."""
    own = _key_meanings(name)
    groups = {
        "[any entry](#any-entry)": {key: _described(definition(f"key_{key}")) for key in SHARED_KEYS},
        "[an entry of a held kind](#an-entry-of-a-held-kind)": _key_meanings("held") if name != "held" else {},
        "[`stats`](#stats)": _key_meanings("stats") if name != "stats" else {},
    }
    shared = {link: group for link, group in groups.items() if group and group.items() <= own.items()}
    listed_elsewhere = {key for group in shared.values() for key in group}
    needed = definition(name).get("required", ())
    rows = [(f"`{key}`" + " (needed)" * (key in needed), own[key]) for key in own if key not in listed_elsewhere]
    links = f"It takes the keys of {' and of '.join(shared)}{', and these:' if rows else '.'}\n\n" if shared else ""
    return links + (table("Key | Means", rows) if rows else "")


def keys() -> str:
    page = "# Keys\n\nEvery key of the engine's own sections. [Files and packs](formats.md) says how they fit together."
    page += "\n\n## Any entry\n\n"
    page += table("Key | Means", ((f"`{key}`", _described(definition(f"key_{key}"))) for key in SHARED_KEYS))
    titles = {"scenario": "A scenario", "param": "A parameter", "stat": "A field of a kind", "modifier": "A modifier"}
    titles |= {"held": "An entry of a held kind"}
    sections = [name for name in file_schema()["properties"] if name in file_schema()["definitions"]]
    for name in [*sections, *titles]:
        if keys_of_section := _key_table(name):
            page += f"## {titles.get(name, f'`{name}`')}\n\n{_described(definition(name))}\n\n{keys_of_section}"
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

"""The `export` command."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.authoring.columns import find_kind, kind_counted, written_entries
from rulewright.authoring.exporting import own_entries, rows_of, sheet_bytes
from rulewright.authoring.output_files import refuse_to_overwrite, save
from rulewright.authoring.sheet_finder import is_workbook
from rulewright.cli.common import need_extra
from rulewright.cli.output import echo
from rulewright.diagnostics import UsageError
from rulewright.packs.setups import load_rules


@click.command("export")
@click.argument("path")
@click.option("--kind", "section", required=True, metavar="KIND", help="The section to write, with a row an entry.")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="A .csv, .tsv or .xlsx.")
@click.option("--all", "everything", is_flag=True, help="Take in the entries of the packs that it requires.")
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
def command(path: str, section: str, out: Path, everything: bool, force: bool) -> None:
    """Write the entries of a pack or a campaign as a spreadsheet, which `import` reads back.

    Each entry that it writes or patches is a row, as it stands after all patches. No cell runs as a formula.
    """
    if is_workbook(out):
        need_extra("xlsx", "openpyxl")
    if not force:
        refuse_to_overwrite(out)
    rules = load_rules(path)
    kind = find_kind(rules, section)
    entries = list(written_entries(rules, kind).values()) if everything else own_entries(rules, kind)
    if not entries and not everything:
        help = "add --all for those that it builds on" if kind.entries else "add --all for a sheet with just the header"
        raise UsageError(f"`{path}` has no {kind.section} of its own; {help}")
    save(out, sheet_bytes(out, kind.section, rows_of(rules, kind, entries)))
    echo(f"Wrote {kind_counted(len(entries), kind)} to {out}.")

"""The `import` command."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

import click

from rulewright.authoring.columns import kind_counted
from rulewright.authoring.grids import UnreadableSheet
from rulewright.authoring.importing import ImportResult, import_sheet
from rulewright.authoring.output_files import refuse_to_overwrite, save
from rulewright.authoring.sheet_finder import is_workbook
from rulewright.cli.common import EXIT_FINDINGS, need_extra
from rulewright.cli.output import echo, pluralize
from rulewright.diagnostics.shell import shell_command


def _renames(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    renames = {}
    for pair in pairs:
        field, _, header = (part.strip() for part in pair.partition("="))
        if not field or not header:
            raise click.BadParameter(f"write FIELD=HEADER, as in text=Description, not `{pair}`")
        if field.lower() in renames:
            raise click.BadParameter(f"`{field}` is given twice; a field comes from one column")
        renames[field.lower()] = header
    return renames


def _stop_unless_skipping(done: ImportResult, errors: int, skip_bad_rows: bool) -> None:
    """Exits, unless there are good rows and the user chooses to write them without the bad ones."""
    good = done.added + done.patched if done.text else 0
    offer = f"the {pluralize(good, 'good row')} and leave out the {pluralize(len(done.left_out), 'bad row')}"
    if good and skip_bad_rows:
        return
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    with suppress(click.Abort):
        if good and at_terminal and click.confirm(f"\nWrite {offer}?", err=True):
            return
    echo(f"\n{pluralize(errors, 'error')}. Nothing was written.", err=True)
    if good:
        echo(f"To write {offer}, add --skip-bad-rows.", err=True)
    elif skip_bad_rows:
        echo("Leaving rows out does not help here: mend the errors above.", err=True)
    raise SystemExit(EXIT_FINDINGS)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--kind", required=True, metavar="KIND", help="The section that the rows belong to.")
@click.option("--requires", multiple=True, metavar="PACK", help="A pack to build on: a built-in id, or a path.")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="The .yaml pack to write.")
@click.option(
    "--column", "renames", multiple=True, metavar="FIELD=HEADER", callback=_renames, help="Say which column is a field."
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option("--encoding", metavar="NAME", help="The encoding of text that is not UTF-8 or UTF-16, such as cp1250.")
@click.option("--skip-bad-rows", is_flag=True, help="Write the good rows, and list the rest.")
@click.option("--patch", is_flag=True, help="Let a row change the entry of a required pack that has its id.")
@click.option("--force", is_flag=True, help="Overwrite the pack if it exists.")
def command(
    file: Path,
    kind: str,
    requires: tuple[str, ...],
    out: Path,
    renames: dict[str, str],
    sheet: str | None,
    encoding: str | None,
    skip_bad_rows: bool,
    patch: bool,
    force: bool,
) -> None:
    """Write a one-file pack from a spreadsheet: CSV, TSV or xlsx.

    Each row is an entry, and the headers name its fields, in any letter case. With no `id` column, the id is made
    from the name. Every bad cell is listed with its row and column. Then nothing is written, unless you
    choose to write the good rows: answer the question at a terminal, or give --skip-bad-rows.
    If --out lies in the folder of a pack named by --requires, the rows join that pack instead.

    With `--kind tables` the sheet is a random table: a column of ranges under its dice, and a column of text.
    """
    if is_workbook(file):
        need_extra("xlsx", "openpyxl")
    if not force:
        refuse_to_overwrite(out)
    try:
        done = import_sheet(file, kind, requires, out, renames, sheet, encoding, patch)
    except UnreadableSheet as error:
        echo(f"error: {file}: {error}\n\nNothing was written.", err=True)
        raise SystemExit(EXIT_FINDINGS) from None
    for each in done.findings:
        place = ", ".join(filter(None, [str(file), done.sheet.place(each)]))
        echo(f"{each.severity}: {place}: {each.message}\n  help: {each.help}", err=True)
    if errors := sum(each.severity == "error" for each in done.findings):
        _stop_unless_skipping(done, errors, skip_bad_rows)
    save(out, done.text.encode())
    patched = f", and patches for {done.patched}," if done.patched else ""
    echo(f"Wrote {kind_counted(done.added, done.kind)}{patched} to {out}.")
    if done.left_out:
        echo(f"Left out {pluralize(len(done.left_out), 'bad row')}: {', '.join(map(str, done.left_out))}.")
    if done.joins:
        return echo(f"That file is now part of the pack `{done.joins}`.")
    return echo(f"List it under `packs:` in a campaign, or see it with: rulewright show {shell_command(out)} {kind}")

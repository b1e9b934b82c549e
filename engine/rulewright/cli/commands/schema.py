"""The `schema` command."""

from __future__ import annotations

from pathlib import Path

import click

from rulewright.authoring.output_files import refuse_to_overwrite, save
from rulewright.authoring.schemas import is_our_schema, schema_text
from rulewright.cli.output import echo


@click.command("schema")
@click.argument("path", default=".")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write it here, instead of printing it.")
@click.option("--force", is_flag=True, help="Overwrite FILE even if it is no schema that this command wrote.")
def command(path: str, out: Path | None, force: bool) -> None:
    """Write the JSON Schema of a pack or a campaign, for any YAML editor.

    It covers the kinds that the packs declare, with patches, `like` and scenarios. An editor then completes keys and
    marks misspelt ones in each file that starts with this line:

    \b
        # yaml-language-server: $schema=rulewright.schema.json

    That path starts from the folder of the YAML file. In a subfolder, add one `../` for each level:

    \b
        # yaml-language-server: $schema=../rulewright.schema.json
    """
    text = schema_text(path)
    if out is None:
        return click.echo(text, nl=False)
    if not force and not is_our_schema(out):
        refuse_to_overwrite(out)
    save(out, text.encode())
    return echo(f"Wrote {out}.")

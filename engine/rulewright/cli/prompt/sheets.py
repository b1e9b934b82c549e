"""Draws sheets in the terminal, for the shared screen and for one seat's private page."""

from __future__ import annotations

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from rulewright.book.blurbs import Describer, label_of
from rulewright.cli.prompt.screen import grid, marked, plain, prose
from rulewright.game.game import Game
from rulewright.game.view import View, view
from rulewright.game.view.sheets import Sheet, Stat
from rulewright.game.view.tracks import Track
from rulewright.game.view.visibility import is_carried
from rulewright.lang.move_links import as_lines
from rulewright.lang.text import translatable
from rulewright.lang.types import Form

_SEARCHED = 200  # actions in which a seat's last private messages are looked for
_RETOLD = 3
_LONG_LIST = 12  # stats that one kind makes; of more, those at 0 are left out


def _non_empty_stats(seen: View, sheet: Sheet) -> list[Stat]:
    kinds, empty = seen.rules.names.kinds.values(), [*map(seen.translator.text, ("none", "no", ""))]
    many = {id for kind in kinds if kind.makes_stats and len(kind.entries) > _LONG_LIST for id in kind.entries}
    return [
        stat
        for stat in sheet.stats
        if stat.field.id != "npc" and stat.words not in empty and not (stat.value == 0 and stat.field.id in many)
    ]


def _marks(track: Track) -> str:
    full, empty = ("■", "□") if track.shape == "boxes" else ("●", "○")
    return f"{' '.join(full * track.filled + empty * (track.size - track.filled))}  {track.filled}/{track.size}"


def _table_panels(seen: View) -> list[RenderableType]:
    """Draws the stats of the whole table, if the seat sees any."""
    sheets = (seen.sheet(who) for kind in seen.rules.live_kinds if kind.single for who in seen.in_play(kind.section))
    return [_panel(seen, sheet) for sheet in sheets if _non_empty_stats(seen, sheet)]


def _panel(seen: View, sheet: Sheet, subtitle: str = "") -> RenderableType:
    stats, translator = _non_empty_stats(seen, sheet), seen.translator
    short = [
        stat for stat in stats if not stat.track and (type(stat.value) is int or stat.field.type.form is Form.DICE)
    ]
    numbers = [plain(f"{label_of(stat.field, translator)} ") + plain(stat.words, "bold") for stat in short]
    rows = [(label_of(stat.field, translator), _marks(stat.track)) for stat in stats if stat.track]
    rows += [
        (label_of(stat.field, translator), "\n".join(stat.carried) or stat.words)
        for stat in stats
        if not stat.track and stat not in short
    ]
    if sheet.conditions:
        rows.append((translator.format("Conditions"), "\n".join(each.title for each in sheet.conditions)))
    parts: list[RenderableType] = [Columns(numbers, padding=(0, 3))] if numbers else []
    parts += [grid(rows, first="dim", indent=0)] if rows else []
    return Panel(
        Group(*parts) if parts else plain(translator.format("Nothing that everyone may see."), "dim"),
        title=plain(sheet.name, "bold"),
        title_align="left",
        subtitle=plain(subtitle, "dim") if subtitle else None,
        subtitle_align="right",
    )


def shared_sheet(shared: View, who: str) -> RenderableType:
    """Draws a sheet for the whole table. Each points to `secrets`, since a hint on some would tell who has any."""
    return _panel(shared, shared.sheet(who), shared.translator.format("more: {command}", command=f"secrets {who}"))


def private_sheet(game: Game, seat: str, who: str, language: str | None) -> list[RenderableType]:
    """Draws all that `seat` may see of `who`."""
    seen = view(game, seat, language)
    sheet = seen.sheet(who)
    entry = game.rules.entries(sheet.section).get(who)
    blurb = Describer(game, gm=seen.is_gm, moves=as_lines, language=language).blurb(entry) if entry else None
    texts = [prose(text) for text in ((blurb.text, blurb.gm_notes) if blurb else ()) if text]
    return [_panel(seen, sheet), *texts, *(_last_private_messages(seen) if seat == who else [])]


def _last_private_messages(seen: View) -> list[Text]:
    pending = seen.pending()
    said = [*(each for action in seen.log(_SEARCHED) for each in action.messages), *(pending.said if pending else ())]
    return [plain(each.text, "green") for each in said if each.private][-_RETOLD:]


def gm_page(seen: View) -> list[RenderableType]:
    """Draws what the GM was told lately, the stats of the whole table, whom the GM plays, and what is still hidden."""
    lists = {
        "`secrets WHO` shows the sheet of": seen.actors()[1:],
        "Hidden from the players, until `gm show ID`": [label.partition(".")[2] for label in seen.unrevealed()],
    }
    rows = [marked(f"{heading}: {', '.join(ids)}") for heading, ids in lists.items() if ids]
    return [*_last_private_messages(seen), *_table_panels(seen), *([plain(""), *rows] if rows else [])]


def overview(seen: View) -> list[RenderableType]:
    """Draws the players' sheets, the stats of the whole table, and the names of whatever else is in play."""
    translator = seen.translator
    players = [who for who in seen.players() if who in seen.in_play("characters")]
    rows = [
        (
            translator.text(
                translatable("NPCs") if kind.section == "characters" else kind.section.replace("_", " ").capitalize()
            ),
            ", ".join(ids),
        )
        for kind in seen.rules.live_kinds
        if not (kind.single or is_carried(kind))
        and (ids := [id for id in seen.in_play(kind.section) if id not in players])
    ]
    if fight := seen.fight():
        order = (seen.name(who) + f" {translator.format('(now)')}" * (who == fight.turn) for who in fight.order)
        rows.append((translator.format("Round {round}", round=fight.round), ", ".join(order)))
    return [*(shared_sheet(seen, who) for who in players), *_table_panels(seen), grid(rows, first="dim")]

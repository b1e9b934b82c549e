"""Keeps the settings of the table in the save, so that a restarted server is the same table."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from typing import Any, TypedDict

from rulewright.diagnostics import UsageError
from rulewright.saves.session import Session

FORMAT = 2
_KEY = "table"


class FormerLink(TypedDict):
    """The link of a character who has left the table, and the number of the action that had made them."""

    seat: str
    arrival: int
    token: str


class UsedAnswers(TypedDict):
    """The answers ahead that an action took."""

    number: int
    line: str
    answers: dict[str, str]


@dataclass
class TableSettings:
    """Holds the port and the seats' links, and in `ahead` the GM's answers for each character's next action.

    `arrivals` has the number of the action that made each seat's character, which tells two of one name apart.
    `standing_in` lists the players for whom the GM plays in the action under way.
    """

    format: int = FORMAT
    port: int = 0
    tokens: dict[str, str] = field(default_factory=dict)
    arrivals: dict[str, int] = field(default_factory=dict)
    former_links: list[FormerLink] = field(default_factory=list)
    ahead: dict[str, dict[str, str]] = field(default_factory=dict)
    used_ahead: list[UsedAnswers] = field(default_factory=list)
    standing_in: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, session: Session) -> TableSettings:
        kept = json.loads(session.setting(_KEY) or "{}")
        if kept.get("format", FORMAT) > FORMAT:
            raise UsageError("this save was last served by a newer rulewright; upgrade to serve it here")
        return cls(**_from_format_1(kept, session) if kept.get("format") == 1 else kept)

    def keep(self, session: Session) -> None:
        """Writes the settings, if they have changed."""
        if (text := json.dumps(asdict(self))) != session.setting(_KEY):
            session.set_setting(_KEY, text)


def _from_format_1(kept: dict[str, Any], session: Session) -> dict[str, Any]:
    """Gives each link to the character who has its name now. Format 1 did not say whose it was."""
    # It may also list what was revealed, which the game keeps itself.
    kept.pop("shown", None)
    return kept | {"format": FORMAT, "arrivals": session.game.history.arrivals(kept.get("tokens", {}))}

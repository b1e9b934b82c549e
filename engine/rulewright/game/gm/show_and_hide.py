"""Carries out `gm show` and `gm hide`, which take an instance or an entry of any kind."""

from __future__ import annotations

from rulewright.diagnostics import did_you_mean, listing
from rulewright.game.gm.commands import Named, hide_from_players
from rulewright.game.run import Run
from rulewright.lang.errors import Invalid
from rulewright.lang.text import Reference, compose
from rulewright.lang.vocabulary import GM


def show(run: Run, values: list[str], named: Named) -> None:
    found = _find(run, " ".join(values), hidden=True)
    if found.label in run.hidden.labels():
        run.hidden.show([found.label])
        run.tell(compose("The GM reveals {what}.", what=found))
    else:
        run.tell(compose("{what} is not hidden.", what=found), [GM])


def hide(run: Run, values: list[str], named: Named) -> None:
    hide_from_players(run, _find(run, " ".join(values), hidden=False))


def _find(run: Run, word: str, hidden: bool) -> Reference:
    """Finds what a word names. Of several, it means one that is `hidden` or not as given, and then one in play."""
    known, labels = run.directory(), run.hidden.labels()
    kinds = [kind for kind in run.names.kinds.values() if kind.can_be_hidden]
    found = [
        Reference(kind.section, id, (kind.live and run.world.name(id)) or kind.entries[id].name)
        for kind in kinds
        if (id := known.find(kind, word) or known.find_entry(kind, word))
    ]
    found = [each for each in found if (each.label in labels) == hidden] or found
    found = [each for each in found if run.world.section_of(each.id) == each.section] or found
    if not found:
        near = [id for kind in kinds if kind.declaration for id in known.listed().ids(kind)]
        raise Invalid(f"nothing in this game is called `{word}`", did_you_mean(word, near), word)
    if len(found) > 1:
        raise Invalid(f"`{word}` names several things", f"write {listing((f'`{each.label}`' for each in found), 'or')}")
    return found[0]

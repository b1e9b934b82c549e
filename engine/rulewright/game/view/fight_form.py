"""Builds the form for the core pack's `gm fight`, in which the GM picks an encounter, or the sides and the order."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.game.game import Game
from rulewright.game.view.form_builder import FormBuilder
from rulewright.game.view.forms import ActionForm
from rulewright.lang.vocabulary import GM, Entry

_NONE = "none"


def starts_a_fight(action: Entry) -> bool:
    """Tells whether an action is the core pack's `fight`, with no parameter that this form would leave out."""
    return action.id == "fight" and action.params.keys() == {"encounter", "order", "party", "foes"}


def fight_form(game: Game, answers: Mapping[str, str]) -> ActionForm:
    form, run = FormBuilder(game, answers), game.run
    encounters = {id: entry.name for id, entry in run.names.entries("encounters").items()}
    encounter = _NONE
    if encounters:
        encounter = form.choice("encounter", "Which fight?", encounters | {_NONE: "Pick the sides"}, _NONE)
    words = [GM, "fight", f"encounter={encounter}"]
    standing = {id: run.name_of(id) for id in run.world.roster("characters") if run.fight.stands(id)}
    if encounter == _NONE:
        players = [id for id in standing if run.seat_of(id) != GM and run.fight.stat(id, "present", True)]
        party = form.several("party", "Who is on the party's side?", standing, players)
        others = {id: name for id, name in standing.items() if id not in party}
        foes = form.several("foes", "Who is against them?", others, [])
        words += [f"party={','.join(party) or _NONE}", f"foes={','.join(foes) or _NONE}"]
        fighters = [*party, *foes]
    else:
        sides = run.names.entries("encounters")[encounter].values["sides"]
        fighters = [id for members in sides.values() for id in members if id in standing]
    if order := _ask_order(form, {id: standing[id] for id in fighters}):
        words.append(f"order={','.join(order)}")
    return ActionForm(form.slots, " ".join(words))


def _ask_order(form: FormBuilder, waiting: dict[str, str]) -> list[str]:
    """Asks who goes next, until the GM leaves the rest to the rules."""
    order: list[str] = []
    while len(waiting) > 1:
        prompt = f"Who goes after {form.run.name_of(order[-1])}?" if order else "Who goes first?"
        who = form.choice(f"turn_{len(order) + 1}", prompt, {_NONE: "The usual order"} | waiting, _NONE)
        if who == _NONE:
            break
        order.append(who)
        del waiting[who]
    return order

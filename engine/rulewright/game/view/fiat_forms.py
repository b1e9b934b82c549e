"""Builds the form for each verb of the GM's fiat."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.game.answers.chance import SeededChance
from rulewright.game.answers.lines import quoted
from rulewright.game.answers.question_context import Question, QuestionContext
from rulewright.game.game import Game
from rulewright.game.gm import command_parser
from rulewright.game.gm.commands import item_type, stored_stats
from rulewright.game.mechanics.copies import copied_kinds, holders_of
from rulewright.game.run import Run
from rulewright.game.view.forms import ActionForm, FormField
from rulewright.lang.types import CONDITION, TEXT, Form
from rulewright.lang.vocabulary import GM, Field


def fiat_form(game: Game, verb: str, answers: Mapping[str, str]) -> ActionForm:
    """Builds a form from a verb's usage: a field for each word in capitals, and one for any `name=value` words."""
    usage = command_parser.FIAT[verb].usage.split()[2:]
    game.run.begin(SeededChance(0, 0))
    slots = [_fiat_slot(game.run, verb, word, usage, answers) for word in usage if "=" not in word]
    words = [GM, verb, *(quoted(text) for slot in slots if (text := answers.get(slot.key) or slot.question.default))]
    if named := " ".join(word.strip("[]") for word in usage if "=" in word):
        question = Question(GM, GM, "more", 0, f"Anything else, as {named}", "text")
        slots.append(FormField("more", Field("more", TEXT), question, True))
        words.append(answers.get("more", ""))
    return ActionForm(slots, " ".join(words).strip())


def hidden_names(run: Run) -> dict[str, str]:
    """Returns the label of each thing that is hidden from the players, with its name."""
    names = {}
    for label in sorted(run.hidden.labels()):
        section, _, id = label.partition(".")
        if run.world.section_of(id) == section:
            names[label] = run.name_of(id)
        elif entry := run.names.entries(section).get(id):
            names[label] = entry.name
    return names


def _fiat_slot(run: Run, verb: str, word: str, usage: list[str], answers: Mapping[str, str]) -> FormField:
    key, kinds = word.strip("[]").lower(), run.rules.live_kinds
    kind = run.names.kinds[run.world.section_of(answers.get("who", "")) or "characters"]
    stats = {
        id: stat
        for id, stat in stored_stats(kind).items()
        if "ENTRY" not in usage or item_type(stat).form is Form.ENTRY
    }
    in_play = [
        id for each in sorted(kinds, key=lambda k: k.section != "characters") for id in run.world.roster(each.section)
    ]
    lists = {
        "who": {id: run.name_of(id) for id in in_play},
        "where": {id: run.name_of(id) for id in in_play if run.world.section_of(id) != kind.section},
        "stat": {id: stat.name for id, stat in stats.items()},
        "kind": {each.singular: each.singular.replace("_", " ") for each in kinds},
        "template": {id: entry.name for each in kinds for id, entry in each.entries.items()},
        "side": {side: side for side in map(run.world.side_of, run.world.lineup) if side},
    }
    if (holder := stats.get(answers.get("stat", ""))) and verb == "give" and (copied := copied_kinds(run, holder)):
        made_up = [id for each in copied for id in run.world.roster(each.section) if not holders_of(run, id)]
        templates = {id: entry.name for each in copied for id, entry in each.entries.items()}
        lists["entry"] = templates | {id: run.name_of(id) for id in made_up}
    if verb == "show":
        lists["id"] = hidden_names(run)
    if key in lists:
        question = Question(GM, GM, key, 0, f"{key.capitalize()}?", "choice", tuple(lists[key].items()))
        return FormField(key, Field(key, TEXT), question)
    types = {"condition": CONDITION} | ({"table": run.names.kinds["tables"].type} if run.names.tables else {})
    if stat := stats.get(answers.get("stat", "")):
        types |= {"value": stat.type, "entry": item_type(stat)._replace(maybe=False)}
    field = Field(key, types.get(key, TEXT))
    return FormField(key, field, QuestionContext(run, GM, field, (), {}).question(), word.startswith("["))

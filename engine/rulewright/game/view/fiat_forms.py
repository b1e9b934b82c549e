"""Builds the form for each verb of the GM's fiat. Each function asks for one verb's values, and returns its words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from rulewright.game.answers.lines import quoted
from rulewright.game.answers.values import all_of, pieces, written
from rulewright.game.game import Game
from rulewright.game.gm.commands import HIDDEN
from rulewright.game.mechanics.copies import copied_kinds, holders_of
from rulewright.game.run import Run
from rulewright.game.stat_declarations import item_type, place_stats
from rulewright.game.view.form_builder import FormBuilder, stats_for_gm, title_of
from rulewright.game.view.forms import ActionForm
from rulewright.game.view.visibility import audiences, holds_rule_entries
from rulewright.lang.copies import makes_copies
from rulewright.lang.errors import Refused
from rulewright.lang.types import FLAG, NUMBER, TEXT, Form, ids_in
from rulewright.lang.vocabulary import GM, Field, Kind, name_from

_COUNTED_ENDS = {"minutes": "How many minutes?", "rounds": "How many rounds?"}
_TURN_ENDS = {"turn_start": "At the start of a turn", "turn_end": "At the end of a turn"}


def fiat_form(game: Game, verb: str, answers: Mapping[str, str]) -> ActionForm:
    form = FormBuilder(game, answers)
    words = _VERBS[verb](form)
    return ActionForm(form.slots, " ".join([GM, verb, *filter(None, words)]))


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


def with_hidden_marked(run: Run, form: ActionForm) -> ActionForm:
    """Marks each choice of a GM's form that the players do not know of."""
    hidden = {(label.partition(".")[2], name) for label, name in hidden_names(run).items()}
    slots = []
    for slot in form.slots:
        choices = tuple(
            (id, f"{name} (hidden)" if (id, name) in hidden else name) for id, name in slot.question.choices
        )
        slots.append(slot._replace(question=replace(slot.question, choices=choices)))
    return form._replace(slots=slots)


def _in_play(run: Run, fits: Callable[[Kind], object] = lambda kind: True) -> dict[str, str]:
    """Names what is in play, characters first. A copy has its holder's name too, to tell it from its like."""
    names = {}
    for kind in filter(fits, sorted(run.rules.live_kinds, key=lambda kind: kind.section != "characters")):
        for id in run.world.roster(kind.section):
            holders = [who for who in holders_of(run, id) if _holds_openly(run, who, id)] if makes_copies(kind) else []
            names[id] = f"{run.name_of(id)} ({run.name_of(holders[0])})" if holders else run.name_of(id)
    return names


def _holds_openly(run: Run, who: str, copy: str) -> bool:
    stats = stats_for_gm(_kind_of(run, who)).values() if run.world.exists(who) else ()
    return any(_gm_may_read(run, who, stat) and copy in ids_in(run.stats.base(who, stat)) for stat in stats)


def _kind_of(run: Run, who: str) -> Kind:
    return run.names.kinds[run.world.section_of(who) or "characters"]


def _gm_may_read(run: Run, who: str, stat: Field) -> bool:
    """Tells whether a form may show a stat's value. A hand of cards is its player's alone."""
    return stat.setting("seen_by") != "player" or run.seat_of(who) == GM


def _pick_stat(form: FormBuilder, prompt: str, stats: Mapping[str, Field]) -> Field | None:
    return stats.get(form.choice("stat", prompt, {id: title_of(stat) for id, stat in stats.items()}))


def _set(form: FormBuilder) -> list[str]:
    run = form.run
    if not (who := form.choice("who", "Who or what changes?", _in_play(run))):
        return []
    # Copies are given and taken one at a time.
    stats = {
        id: stat
        for id, stat in stats_for_gm(_kind_of(run, who)).items()
        if _gm_may_read(run, who, stat) and not copied_kinds(run, stat)
    }
    if not (stat := _pick_stat(form, "What do you change?", stats)):
        return [who]
    # The key is this stat's own, so that what was typed for another does not stand in for its present value.
    key, now = f"{who}.{stat.id}", run.stats.base(who, stat)
    if stat.type.form is Form.MAP and (keys := all_of(stat.type.members[0], run.directory())):
        (key_type, value_type), held, pairs = stat.type.members, dict(now), []
        for each in keys:
            present = written(held.get(each, value_type.empty))
            text = form.value(f"{key}.{each}", run.words(each, key_type), value_type, present)
            pairs += [f"{written(each)}:{text}"] if text != present else []
        return [who, stat.id, quoted(",".join(pairs) or written(now))]
    text = form.stat(key, stat, written(now))
    if stat.type.form is Form.LIST and form.slots[-1].question.choices:
        # Ticks cannot say in what order a list is, or that it holds something twice.
        ticked, had = pieces(text), [written(each) for each in now or ()]
        text = ",".join([each for each in had if each in ticked] + [each for each in ticked if each not in had])
    return [who, stat.id, quoted(text)]


def _move(form: FormBuilder) -> list[str]:
    run = form.run
    if not (who := form.choice("who", "Who or what moves?", _in_play(run, lambda kind: place_stats(run.names, kind)))):
        return []
    kinds = {stat.type.name for stat in place_stats(run.names, _kind_of(run, who))}
    return [who, form.choice("where", "Where to?", _in_play(run, lambda kind: kind.singular in kinds))]


def _add(form: FormBuilder) -> list[str]:
    run = form.run
    if not (who := form.choice("who", "Who or what gets it?", _in_play(run))):
        return []
    entries = run.conditions.entries
    fitting = {id: each.name for id, each in entries.items() if run.is_a(who, each.fields["bearer"].type)}
    if not (id := form.choice("condition", "Which condition?", fitting)):
        return [who]
    fields = {key: field for key, field in entries[id].fields.items() if key not in ("bearer", "condition")}
    return [who, id, _until(form, who), *form.named_values(id, fields, all_extra=True)]


def _until(form: FormBuilder, who: str) -> str:
    run = form.run
    ends = {"none": "No set end", "minutes": "After some minutes", "rounds": "After some rounds"} | _TURN_ENDS
    ends |= {id: name_from(id).capitalize() for id in sorted(run.names.awaited)}
    end = form.choice("until", "When does it end?", ends, "none")
    if end in _COUNTED_ENDS:
        return "until=" + quoted(f"{end}({form.value(end, _COUNTED_ENDS[end], NUMBER, '1', min=1)})")
    if end in _TURN_ENDS:
        characters = _characters(run)
        return f"until={end}({form.choice('whose', 'Whose turn?', characters, who if who in characters else None)})"
    return "" if end == "none" else f"until={end}"


def _end(form: FormBuilder) -> list[str]:
    run = form.run
    bearers = {id: name for id, name in _in_play(run).items() if _conditions_of(run, id)}
    if not bearers:
        raise Refused("Nobody has a condition to end.")
    if not (who := form.choice("who", "Whose condition ends?", bearers)):
        return []
    return [who, form.choice("condition", "Which condition?", _conditions_of(run, who))]


def _conditions_of(run: Run, who: str) -> dict[str, str]:
    """Names the conditions that the GM sees on a sheet."""
    entries, seen_by = map(run.conditions.entry_of, run.world.conditions_on(who)), audiences(run.world, GM, who)
    return {each.id: each.name for each in entries if each.setting("seen_by", "everyone") in seen_by}


def _lists_rule_entries(run: Run, stat: Field) -> bool:
    return stat.type.form is Form.LIST and holds_rule_entries(run.names, stat) and stat.type.item.form is Form.ENTRY


def _transferable(run: Run, kind: Kind) -> dict[str, Field]:
    """Returns the stats that something can be given to or taken from: numbers, lists of entries, and copies.

    A stat that holds one entry, such as a class, is changed and not given. So are the numbers of an item.
    """
    return {
        id: stat
        for id, stat in stats_for_gm(kind).items()
        if copied_kinds(run, stat)
        or (not makes_copies(kind) and (stat.type.form is Form.NUMBER or _lists_rule_entries(run, stat)))
    }


def _give(form: FormBuilder) -> list[str]:
    run = form.run
    who = form.choice("who", "Who gets it?", _in_play(run, lambda kind: _transferable(run, kind)))
    if not (stat := who and _pick_stat(form, "What do you give?", _transferable(run, _kind_of(run, who)))):
        return [who]
    if stat.type.form is Form.NUMBER:
        return [who, stat.id, quoted(form.value("amount", "How much?", NUMBER, "1", min=1))]
    if not (copied := copied_kinds(run, stat)):
        return [who, stat.id, form.choice("entry", "Which one?", _entries(run, stat))]
    templates = {
        id: (kind, entry) for kind in copied for id, entry in kind.entries.items() if entry.setting("template")
    }
    unheld = {
        id: run.name_of(id) for kind in copied for id in run.world.roster(kind.section) if not holders_of(run, id)
    }
    id = form.choice("entry", "Which one?", {id: entry.name for id, (_, entry) in templates.items()} | unheld)
    if id not in templates:
        return [who, stat.id, id]
    kind, entry = templates[id]
    # The numbers that the template itself sets, such as a quantity, are those that a GM is likely to vary.
    stats = stats_for_gm(kind)
    amounts = {key: each for key, each in stats.items() if each.type.form is Form.NUMBER and key in entry.values}
    words = [who, stat.id, id]
    for key, each in amounts.items():
        usual = written(entry.values[key])
        if (text := form.stat(f"{id}.{key}", each, usual)) != usual:
            words.append(f"{key}={quoted(text)}")
    return words + form.named_values(id, {key: stats[key] for key in stats if key not in amounts}, all_extra=True)


def _entries(run: Run, stat: Field) -> dict[str, str]:
    type = item_type(stat)
    return {id: run.words(id, type) for id in all_of(type, run.directory()) or ()}


def _take(form: FormBuilder) -> list[str]:
    run = form.run
    if not (who := form.choice("who", "Who loses it?", _in_play(run, lambda kind: _transferable(run, kind)))):
        return []
    stats = {
        id: stat
        for id, stat in _transferable(run, _kind_of(run, who)).items()
        if stat.type.form is Form.NUMBER or not _gm_may_read(run, who, stat) or run.stats.base(who, stat)
    }
    if not (stat := _pick_stat(form, "What do you take?", stats)):
        return [who]
    if stat.type.form is Form.NUMBER:
        return [who, stat.id, quoted(form.value("amount", "How much?", NUMBER, "1", min=1))]
    if not _gm_may_read(run, who, stat):
        return [who, stat.id, form.choice("entry", "Which one?", _entries(run, stat))]
    held = {id: run.words(id, item_type(stat)) for id in ids_in(run.stats.base(who, stat))}
    return [who, stat.id, form.choice("entry", "Which one?", held)]


def _name(form: FormBuilder, prompt: str, default: str | None = None) -> str:
    name = form.value("name", prompt, TEXT, default).strip()
    return name and quoted(name)


def _hidden(form: FormBuilder, kind: Kind) -> str:
    if HIDDEN in kind.fields:
        return ""
    return f"{HIDDEN}=yes" if form.value(HIDDEN, "Hide it from the players?", FLAG, "false") == "true" else ""


def _bring(form: FormBuilder) -> list[str]:
    run = form.run
    kinds = {id: kind for kind in run.rules.live_kinds if not kind.single for id in kind.entries}
    written_ones = {id: kind.entries[id].name for id, kind in kinds.items()}
    if not (model := form.choice("template", "A copy of whom, or of what?", written_ones | _characters(run))):
        return []
    kind = kinds.get(model) or _kind_of(run, model)
    name = _name(form, "What is it called? With no name, it gets a number.", "")
    unset = () if run.world.exists(model) else kind.fields.keys() - kind.entries[model].values.keys()
    return [model, name, _hidden(form, kind), *form.named_values(model, stats_for_gm(kind), True, unset)]


def _make(form: FormBuilder) -> list[str]:
    kinds = {kind.singular: kind for kind in form.run.rules.live_kinds if not kind.single}
    if not (id := form.choice("kind", "What do you make?", {id: id.replace("_", " ") for id in kinds})):
        return []
    name = _name(form, "What is it called?")
    return [id, name, *form.named_values(id, stats_for_gm(kinds[id]), unset=kinds[id].fields), _hidden(form, kinds[id])]


def _new(form: FormBuilder) -> list[str]:
    return [_name(form, "What is the character called? The rules then ask for the rest.")]


def _characters(run: Run) -> dict[str, str]:
    return _in_play(run, lambda kind: kind.section == "characters")


def _join(form: FormBuilder) -> list[str]:
    run = form.run
    if not run.world.fight_on:
        raise Refused("There is no fight under way.")
    sides = {side: side.replace("_", " ") for side in map(run.world.side_of, run.world.lineup) if side}
    return [form.choice("who", "Who joins the fight?", _characters(run)), form.choice("side", "On which side?", sides)]


def _remove(form: FormBuilder) -> list[str]:
    return [form.choice("who", "Who or what leaves the game?", _in_play(form.run, lambda kind: not kind.single))]


def _roll(form: FormBuilder) -> list[str]:
    table = form.choice(
        "table", "Which table?", {id: each.name for id, each in form.run.names.entries("tables").items()}
    )
    who = form.choice("who", "For whom?", {"none": "Nobody"} | _characters(form.run), "none")
    return [table, "" if who == "none" else who]


def _show(form: FormBuilder) -> list[str]:
    if not (hidden := hidden_names(form.run)):
        raise Refused("Nothing is hidden from the players.")
    return [form.choice("id", "What do the players learn of?", hidden)]


def _hide(form: FormBuilder) -> list[str]:
    run = form.run
    kinds = {kind.section: kind for kind in run.names.kinds.values() if kind.live or kind.declaration}
    kinds = {section: kind for section, kind in kinds.items() if not kind.single}
    sections = {section: section.replace("_", " ") for section in sorted(kinds, key=lambda each: not kinds[each].live)}
    kind = kinds[form.choice("kind", "What sort of thing?", sections, "characters")]
    names = _in_play(run, lambda each: each is kind) if kind.live else {id: e.name for id, e in kind.entries.items()}
    labels = {
        f"{kind.section}.{id}": name
        for id, name in names.items()
        if kind.section != "characters" or run.seat_of(id) == GM
    }
    hidden = run.hidden.labels()
    return [form.choice("id", "What do you hide?", {label: labels[label] for label in labels if label not in hidden})]


_VERBS: dict[str, Callable[[FormBuilder], list[str]]] = {
    "set": _set,
    "move": _move,
    "add": _add,
    "end": _end,
    "give": _give,
    "take": _take,
    "bring": _bring,
    "make": _make,
    "new": _new,
    "join": _join,
    "remove": _remove,
    "roll": _roll,
    "show": _show,
    "hide": _hide,
}

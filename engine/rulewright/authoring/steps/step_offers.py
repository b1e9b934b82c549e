"""Lists the steps that can be added at a place in a script. Each has been compiled there."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.authoring.steps.candidates import Candidates
from rulewright.authoring.steps.script_place import ScriptDraft, ScriptPlace
from rulewright.lang.phrases import is_optional, phrase_of
from rulewright.lang.types import CHARACTER, NOTHING, NUMBER
from rulewright.lang.vocabulary import Entry

# Those of a pack's steps that are called most come before the built-in ones.
_MOST_USED = 4
_FIRST_GROUP = "From this game"
_ON_SEVERAL = "On several, chosen when it is used"
_BUILT_IN = {
    "Conditions": (
        "give(<character>, <condition>, until=new_scene)",
        "give(<character>, <condition>, until=rounds(2))",
        "give(<character>, <condition>, until=minutes(10))",
        "remove(<character>, <condition>)",
    ),
    "Stats": ("<stat> += 1", "<stat> -= 1", "<stat> = 1", "<list_stat> += <list_item>", "<list_stat> -= <list_item>"),
    "Messages": (
        'say("Something happens.")',
        'tell(<character>, "Something happens.")',
        'refuse("That cannot be done.")',
        'require(<stat> >= 1, "That cannot be done.")',
    ),
    "Choices and repeats": (
        "if 1d6 >= 4 then\nend",
        "if 1d6 >= 4 then\nelse\nend",
        "for <member> in <list> do\nend",
        "while 1d6 == 6 do\nend",
        "let <name> = 1d6",
        "return <answer>",
        "stop",
    ),
    "Turns and time": ("keep_turn()", "extra_turn(<character>)", "end_turn()", "end_fight()", "pass_time(10)"),
    "Events and tables": ("cancel()", "announce(new_scene)", "roll_on(<table>)", "vanish(<character>)"),
}


class StepOffer(NamedTuple):
    """A step that can be added.

    `new_param` names a parameter that the entry must gain first, which takes a list if it `is_several`.
    """

    group: str
    label: str
    code: str
    help: str = ""
    new_param: str = ""
    is_several: bool = False


def step_offers(draft: ScriptDraft, offset: int) -> list[StepOffer]:
    place, target = draft.place_before(offset), draft.name_for_target()
    if not target:
        return list(_compiled_steps(place))
    aimed, targets = list(_aimed_steps(place, target)), draft.name_for_target("targets")
    on_several = (
        StepOffer(_ON_SEVERAL, f"for each {target}: {label}", f"for {target} in {targets} do\n  {code}\nend", help)
        for _, label, code, help, *_ in aimed
    )
    several = (each._replace(new_param=targets or "", is_several=True) for each in on_several)
    return [*aimed, *several, *_compiled_steps(place)]


def _aimed_steps(place: ScriptPlace, target: str) -> Iterator[StepOffer]:
    """Yields the commonest steps as they would be if the entry had a parameter for a character."""
    for offer in _compiled_steps(place.with_locals({**place.given, target: CHARACTER})):
        if offer.group not in (_FIRST_GROUP, "Conditions"):
            return
        if re.search(rf"\b{target}\b", offer.code):
            yield offer._replace(group="On someone chosen when it is used", new_param=target)


def _compiled_steps(place: ScriptPlace) -> Iterator[StepOffer]:
    for group, code, help in _steps(place):
        if code and not (step := ScriptDraft(place, code)).report.error_count:
            label = " … ".join(str(clause.head) for clause in step.sentences[0].clauses)
            yield StepOffer(group, label, code, help)


def _steps(place: ScriptPlace) -> Iterator[tuple[str, str | None, str]]:
    candidates, calls = Candidates(place), _calls_as_steps(place)
    procedures = sorted(place.names.entries("procedures").values(), key=lambda each: -calls[each.id])
    procedures = [each for each in procedures if each is not place.entry]
    worded = [each for each in procedures if phrase_of(each) and (calls[each.id] or not _gives_value(each))]

    def called(group: str, some: list[Entry]) -> Iterator[tuple[str, str | None, str]]:
        return ((group, candidates.call(each), each.node.text_of("text").strip()) for each in some)

    # A step that needs only someone and an amount is likelier to be an effect than a part of the machinery.
    first = sorted(worded, key=lambda each: (each.pack != place.entry.pack, not _is_plain(each)))[:_MOST_USED]
    yield from called(_FIRST_GROUP, first)
    for group, patterns in _BUILT_IN.items():
        yield from ((group, candidates.filled(pattern), "") for pattern in patterns)
    yield from called("More from this game", [each for each in worded if each not in first])
    rest = [each for each in procedures if each not in worded and (calls[each.id] or not _gives_value(each))]
    yield from called("Other procedures, as code", rest)


def _gives_value(procedure: Entry) -> bool:
    return procedure.signature is not None and procedure.signature.returns is not NOTHING


def _is_plain(procedure: Entry) -> bool:
    """Says whether a procedure needs only someone and an amount."""
    given = procedure.signature.given.values() if procedure.signature else ()
    return [each.type for each in given if not is_optional(each)] == [CHARACTER, NUMBER]


def _calls_as_steps(place: ScriptPlace) -> Counter[str]:
    """Counts the statements in all the packs that call each procedure."""
    roots = (root for script in place.names.scripts for _, root in script.typed)
    calls = (node.tree.parts[0] for root in roots for node in root.walk() if node.tree.form == "do")
    return Counter(call.parts[0].word for call in calls if call.form == "call")

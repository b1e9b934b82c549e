"""What there is to say of one entry, as plain data. The book, the help and the pages all say it from here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulewright.book.secrecy import Secrecy
from rulewright.diagnostics import Report
from rulewright.game.chance import Seeded
from rulewright.game.game import Game
from rulewright.game.run import Run
from rulewright.lang import limits
from rulewright.lang.compiler import Compiler
from rulewright.lang.faults import Broken, Invalid, Refused
from rulewright.lang.script import Script, Typed
from rulewright.lang.types import Type
from rulewright.lang.vocabulary import GM, Entry, Field, Kind
from rulewright.packs.nodes import Node

# All the texts of a book share the steps of a few actions, so that many slow ones cannot add up to a hang.
_SHARED_STEPS = 10 * limits.STEPS
_OWN_STEPS = 500
_STAGES = {"set": "{}", "add": "{:+}", "times": "×{}", "at_least": "at least {}", "at_most": "at most {}"}


class Fact(NamedTuple):
    label: str
    words: str


@dataclass(frozen=True)
class Blurb:
    """`text`, `rulings`, `gm_notes` and the words of `notes` are Markdown. All else is plain text.

    `facts` are its short fields and `notes` its text fields. `usage` is an action's line, without the actor.
    `script` is what it does, given only where no text says so.
    """

    section: str
    id: str
    name: str
    pack: str
    text: str = ""
    facts: tuple[Fact, ...] = ()
    notes: tuple[Fact, ...] = ()
    rulings: tuple[str, ...] = ()
    gm_notes: str = ""
    usage: str = ""
    script: str = ""

    @property
    def anchor(self) -> str:
        return f"{self.section}.{self.id}"


def label_of(field: Field) -> str:
    return field.name[:1].upper() + field.name[1:]


class _NoChance(Seeded):
    def index(self, count: int) -> int:
        raise Broken("a printed text cannot roll or draw; write dice without braces")


class Describer:
    """Describes entries as they stand in a game, which it never changes. Without `gm` it gives away no secret.

    A text that cannot be filled in comes back as it was written, and `report` says why.
    """

    def __init__(self, game: Game, gm: bool = False) -> None:
        self.rules = game.rules
        self.secrecy = Secrecy(game.rules, gm)
        self.report = Report()
        self.run = Run(game.rules, game.data, recording=False)
        self._steps = _SHARED_STEPS

    def blurb(self, entry: Entry) -> Blurb:
        kind, node = self.rules.names.kinds[entry.section], entry.node
        rulings = node.value["ruling"].items if node.get("ruling") else []
        text = self.fill(node.get("text"), entry, "text")
        fields = [field for field in kind.fields.values() if field.id != "name" and self._tells_of(entry, field)]
        notes = [Fact(label_of(each), self._note(entry, each)) for each in fields if each.type.form == "text"]
        facts = [Fact(label_of(each), self.words(entry, each)) for each in fields if each.type.form != "text"]
        return Blurb(
            entry.section,
            entry.id,
            entry.name,
            entry.pack,
            text,
            tuple(each for each in (*facts, *self._modifiers(entry), *self._settings(entry)) if each.words),
            tuple(each for each in notes if each.words),
            tuple(self.fill(each, entry, f"ruling.{at}") for at, each in enumerate(rulings)),
            self.fill(node.get("gm_notes"), entry) if self.secrecy.gm else "",
            _usage(entry) if entry.section == "actions" else "",
            "" if text else self._script(kind, entry),
        )

    def fill(self, node: Node | None, entry: Entry | None = None, key: str = "") -> str:
        """A text with each {expression} filled in. `key` names the entry's script for it, if the link made one."""
        if node is None or node.value is None or "{" not in node.text:
            return node.text.strip() if node and node.value is not None else ""
        kind = self.rules.names.kinds[entry.section] if entry else None
        given = {"self": kind.type} if kind and kind.singular in self.rules.names.singulars else {}
        script = entry.scripts.get(key) if entry else None
        if script is None:
            # No check has looked at this one, so its braces may be mere braces.
            mistakes = Report()
            passage = Typed(node.text) if node.style == "parts" else node
            script = Compiler(self.rules.names, mistakes).text("this text", passage, given)
            if mistakes.errors:
                return node.text.strip()
        filled = self._work_out(script, *([entry.id] if entry and given else []))
        return (node.text if filled is None else str(filled)).strip()

    def words(self, entry: Entry, field: Field) -> str:
        """An entry's field in words, or nothing if it is empty or false."""
        value = self.secrecy.without_hidden(self.value(entry, field), field.type)
        return "" if value in (None, (), "", "none") or value is False else self.listed(value, field.type)

    def listed(self, value: Any, type: Type) -> str:
        items, each = (value, type.item) if isinstance(value, tuple) else ((value,), type)
        return ", ".join(self.run.words(item, each) for item in items)

    def value(self, entry: Entry, field: Field) -> Any:
        if not self.rules.names.kinds[entry.section].live:
            return entry.values.get(field.id)
        return self._guarded(lambda: self.run.stats.read(entry.id, field), entry.node)

    def _work_out(self, script: Script, *given: str) -> Any:
        return self._guarded(lambda: script(self.run, *given), script.passage)

    def _guarded(self, work: Any, where: Any) -> Any:
        run = self.run
        run.begin(_NoChance(0, 0))
        allowed = run.steps = _OWN_STEPS + min(limits.STEPS, self._steps)
        try:
            with run.trial():
                return work()
        except (Broken, Refused, Invalid) as fault:
            message = fault.message if isinstance(fault, Broken) else str(fault)
            span = where.span_at(0, len(where.text)) if where.text else where.key_span
            self.report.error("script-stopped", span, f"this cannot be printed: {message}", "change it")
            return None
        finally:
            self._steps = max(0, self._steps - max(0, allowed - run.steps - _OWN_STEPS))

    def _tells_of(self, entry: Entry, field: Field) -> bool:
        if self.rules.names.kinds[entry.section].live:
            # A live entry has every stat of its kind. Only those that its author gave it say anything.
            return field.id in entry.values and field.id != "npc" and self.secrecy.shows(field, unmarked=False)
        return entry.section != "modes" and self.secrecy.shows(field)

    def _note(self, entry: Entry, field: Field) -> str:
        written = entry.node.get(field.id)
        return self.fill(written, entry) if written else self.words(entry, field)

    def _modifiers(self, entry: Entry) -> Iterator[Fact]:
        """Those that always apply, and by a plain amount. The rest is for the entry's text to tell."""
        stats = {id: field for kind in reversed(self.rules.live_kinds) for id, field in kind.fields.items()}
        for id, modifiers in entry.modifiers.items():
            plain = [each for each in modifiers if each.test is None and _is_number(each.amount)]
            if plain and self.secrecy.shows(stats[id]):
                amounts = (_STAGES[each.stage].format(self._work_out(each.amount)) for each in plain)
                yield Fact(label_of(stats[id]), ", ".join(amounts))

    def _settings(self, entry: Entry) -> Iterator[Fact]:
        """The facts of the engine's own sections."""
        if entry.section == "options":
            values = {
                text: self.listed(value, entry.fields["value"].type) for text, value in entry.values["values"].items()
            }
            chosen = self.listed(self.rules.names.options[entry.id], entry.fields["value"].type)
            yield Fact("Set to", chosen)
            yield Fact("Could be", ", ".join(words for words in values.values() if words != chosen))
        elif entry.section == "stats":
            for key, label in (("default", "Starts at"), ("min", "Least"), ("max", "Most")):
                if type(number := entry.setting(key)) is int:
                    yield Fact(label, str(number))
        elif entry.section == "encounters":
            for side, members in entry.values["sides"].items():
                yield Fact(side.replace("_", " ").capitalize(), ", ".join(map(self.run.name_of, members)))
        elif entry.section == "actions" and entry.setting("free"):
            yield Fact("Takes a turn", "no")

    def _script(self, kind: Kind, entry: Entry) -> str:
        nodes = {id: node for id in (*kind.scripts, "on_start", "on_end") if (node := entry.node.get(id))}
        nodes |= {f"when {id}": node for key in ("when", "when_anyone") for id, node in entry.node.under(key).items()}
        if entry.section == "actions":
            nodes["effect"] = entry.node.value["effect"]
        shown = {
            id: node.text.strip()
            for id, node in nodes.items()
            for parts in [node.value if node.style == "parts" else [node]]
            if all(self.secrecy.shows_script(part.text, part.source.pack) for part in parts if part)
        }
        if list(shown) == ["effect"]:
            return shown["effect"]
        return "" if entry.section == "stats" else "\n".join(f"# {id}\n{text}" for id, text in shown.items())


def _is_number(script: Script) -> bool:
    return isinstance(script.passage, Node) and type(script.passage.value) is int


def _usage(action: Entry) -> str:
    asked = (id.upper() for id, param in action.params.items() if not param.setting("typed_only"))
    return " ".join([*([GM] if action.setting("by") == GM else []), action.id, *asked])

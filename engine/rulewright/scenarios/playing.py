"""Plays one scenario."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from rulewright.diagnostics import Diagnostic, PackError, Report, Span
from rulewright.game.game import Game, Outcome, new_game
from rulewright.lang.faults import Broken, Invalid, Refused
from rulewright.lang.types import FLAG
from rulewright.packs.nodes import Node
from rulewright.packs.rules import link
from rulewright.packs.yaml_traps import damaged
from rulewright.scenarios.explaining import both_sides
from rulewright.scenarios.finding import Scenario, refusal


@dataclass
class Verdict:
    """`message` tells of the first thing that went wrong. `mistakes` are those that `check` reports too."""

    id: str
    span: Span
    ok: bool = True
    message: str = ""
    mistakes: list[Diagnostic] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "ok": self.ok,
            "message": self.message,
            "file": self.span.source.path,
            "line": self.span.line,
        }


def play_scenario(scenario: Scenario) -> Verdict:
    report, verdict = Report(), Verdict(scenario.id, scenario.span)
    node, setup = scenario.read(report)
    rules = link(scenario.shelf, setup, report) if setup else None
    try:
        game = new_game(rules, node.value["seed"].value if "seed" in node.mapping else 0) if rules else None
    except PackError as error:
        report.extend(error.diagnostics)
        game = None
    if game and "steps" in node.mapping:
        player = _Player(game, verdict, report)
        for step in node.value["steps"].items:
            player.step(step)
    verdict.mistakes = list(report)
    if (errors := report.errors) and verdict.ok:
        verdict.ok, verdict.span = False, errors[0].span
        verdict.message = "\n".join(f"{each.span}: {each.message}; {each.help}" for each in errors)
    return verdict


class _Player:
    """Goes on past a failure, only to find the unknown names in later steps."""

    def __init__(self, game: Game, verdict: Verdict, report: Report) -> None:
        self.game, self.verdict, self.report = game, verdict, report
        self.trail: list[str] = []
        # The words of lines that failed. One of them may be the id of something that was to be made.
        self.unsure: set[str] = set()
        self.stopped = False

    def _fail(self, span: Span, message: str) -> None:
        if self.verdict.ok:
            trail = ["after:", *self.trail[-20:]] if self.trail else []
            self.verdict.ok, self.verdict.span = False, span
            self.verdict.message = "\n".join([f"{span}: {message}", *trail])

    def step(self, step: Node) -> None:
        line, expected = step.get("do"), step.get("expect")
        if self.stopped:
            return
        if line:
            self._line(line, refusal(step))
        elif refusal(step):
            self.report.error("missing-key", step.span, "`refused` needs a line to refuse", "add `do:` to this step")
        for each in expected.items if expected else ():
            self._expect(each)

    def _line(self, line: Node, refused: str | bool) -> None:
        outcome = self.game.play(line.text)
        if isinstance(outcome.fault, Invalid):
            self._invalid(line, outcome.fault)
        if outcome.kind == "invalid":
            self.stopped = isinstance(outcome.fault, Broken)
            self._fail(line.span, f"`{line.text}` is invalid: {outcome.error}")
        elif outcome.ok and refused:
            self._fail(line.span, f"`{line.text}` was to be refused, but was accepted")
        elif not outcome.ok and not refused:
            self._fail(line.span, f"`{line.text}` was refused: {outcome.error}")
        elif isinstance(refused, str) and refused.casefold() not in outcome.error.casefold():
            self._fail(line.span, f'`{line.text}` was refused, but not with "{refused}": {outcome.error}')
        if not outcome.ok and not self.verdict.ok:
            self.unsure.update(re.findall(r"\w+", line.text))
        self.trail += _told(line.text, outcome)

    def _invalid(self, line: Node, fault: Invalid) -> None:
        named = bool(fault.word) and not fault.message.startswith("the line gives")
        if self.verdict.ok or (named and fault.word not in self.unsure and not fault.section):
            at = line.text.find(fault.word) if fault.word else -1
            span = line.span if at < 0 else line.span_at(at, at + len(fault.word))
            self.report.error("invalid-line", span, fault.message, fault.help or "correct the line")

    def _expect(self, node: Node) -> None:
        found = Report()
        script = None if damaged(node, found) else self.game.compile(node, found, FLAG)
        self.report.extend(
            each for each in found if self.verdict.ok or not each.missing or each.missing not in self.unsure
        )
        if script is None or found.errors:
            for error in found.errors:
                self._fail(error.span, f"{error.message}; {error.help}")
            return
        try:
            if not self.game.evaluate(script):
                self._fail(node.span, f"expected `{node.text}`{both_sides(self.game, node.text)}")
        except (Refused, Invalid, Broken) as fault:
            self.stopped = True
            self._fail(node.span, f"`{node.text}` could not be worked out: {fault}")


def _told(line: str, outcome: Outcome) -> list[str]:
    said = [message.text for message in outcome.messages] if outcome.ok else [f"({outcome.kind}) {outcome.error}"]
    return [f"  > {line}", *(f"    {text}" for text in said)]

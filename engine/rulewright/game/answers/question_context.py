"""One asking of a question: which answers are legal, and the answerers that settle one left open."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, combinations, islice
from typing import Any, NoReturn

from rulewright.diagnostics.wording import capitalized
from rulewright.game.answers.values import all_of, require_within, written
from rulewright.game.context import Context
from rulewright.game.records import SuppliedAnswer
from rulewright.game.stat_declarations import item_type
from rulewright.game.world.state import ABSENT
from rulewright.lang import limits
from rulewright.lang.errors import Invalid, LineError, Refused, ScriptError
from rulewright.lang.script import Script
from rulewright.lang.text import Series, Text, TextValue, compose, translatable, worded
from rulewright.lang.types import Form, Type, ids_in
from rulewright.lang.vocabulary import IDENTITY, Field, Kind
from rulewright.packs.translations import Translator

_MOST_SUBSETS = 12  # items whose every selection can be listed


@dataclass(frozen=True)
class Question:
    """A question as it is put to a seat. `choices` pairs what to type with what to show; it may be empty.

    `form` is `number`, `flag`, `choice`, `list`, `text`, `rolls` or `cards`. `problem` is why the last answer failed.
    `newcomer` is the name of `who`, if they are being made and so are not yet in play. The GM may answer for them.
    While a character is made or advanced, `section` is that of the entries on offer, so that a face can describe them.
    `help` explains the rule behind the question, in plain text.
    """

    who: str
    seat: str
    name: str
    nth: int
    prompt: str
    form: str
    choices: tuple[tuple[str, str], ...] = ()
    min: int | None = None
    max: int | None = None
    default: str | None = None
    secret: bool = False
    problem: str = ""
    newcomer: str = ""
    can_go_back: bool = False
    section: str = ""
    help: str = ""

    def translated(self, translator: Translator) -> Question:
        """Gives the question in a language. What is typed for each choice stays the same."""
        if not translator:
            return self
        words, prompt = translator.text, translator.text(self.prompt)
        return replace(
            self,
            prompt=capitalized(prompt) if self.prompt[:1].isupper() else prompt,
            choices=tuple((typed, words(shown)) for typed, shown in self.choices),
            problem=words(self.problem),
            help=" ".join(words(self.help).split()),
        )


class AnswerNeeded(Exception):
    """The action needs an answer from the table. `illegal` is the item that was tried, with its place in the line."""

    def __init__(self, question: Question, illegal: tuple[SuppliedAnswer, int] | None = None) -> None:
        super().__init__(question.prompt)
        self.question = question
        self.illegal = illegal


class QuestionContext:
    """One asking of a question, in a run. What a question's scripts say is worked out only when it is needed.

    `overrides` stand in for those scripts. They may also hold `accept`, which is tried on an answer and raises Refused
    for an illegal one, and `notes`, which has a few words to show beside each choice.
    """

    __slots__ = ("check", "context", "field", "nth", "overrides", "run", "who")

    def __init__(
        self, run: Context, who: str, field: Field, context: tuple[Any, ...], overrides: dict[str, Any]
    ) -> None:
        self.run = run
        self.who = who
        self.field = field
        self.context = context
        self.overrides = overrides
        self.nth = 0
        self.check: Script | None = None
        if run.counter:
            # Choices are listed, typed and verified by id.
            for kind in field.type.kinds:
                run.counter.reads(kind, IDENTITY)

    def get(self, key: str, otherwise: Any = None) -> Any:
        known = self.overrides
        if key not in known:
            script = self.field.scripts.get(key)
            if script is None:
                return otherwise
            known[key] = script(self.run, *self.context)
        return known[key]

    @property
    def typed_only(self) -> bool:
        return bool(self.overrides.get("typed_only", self.field.setting("typed_only")))

    @property
    def default(self) -> Any:
        """The default answer, or ABSENT if there is none. `none` is a default only where that is an answer."""
        value = self.get("default", ABSENT)
        if value is not ABSENT and not self.offers(value):
            value = self._offered(value) if isinstance(value, tuple) else ABSENT
        if value is None and not (self.field.type.maybe or self.typed_only):
            return ABSENT
        return None if value is ABSENT and self.field.type.maybe else value

    def offers(self, value: Any) -> bool:
        """Says whether an answer may be offered to the one asked, or chosen for them. A hidden entry may not."""
        hidden = self.run.hidden
        if not isinstance(value, str | tuple) or not (labels := hidden.labels()):
            return True
        named = labels.intersection(hidden.labels_of(value, self.field.type))
        if named and not named.isdisjoint(hidden.kept_from(self.run.seat_of(self.who))):
            self.run.withheld()
            return False
        return True

    def _offered(self, values: Sequence[Any]) -> tuple[Any, ...]:
        if not self.run.hidden.labels():
            return tuple(values)
        many = self.field.type.form == Form.LIST
        return tuple([each for each in values if self.offers((each,) if many else each)])

    def verify(self, value: Any, replied: bool = False) -> None:
        """Raises Refused for an illegal answer. One who `replied` to a prompt has never seen the question's name."""
        field, name = self.field, translatable("answer") if replied else self.field.name
        if value is None:
            return
        if value == () and self.default is ABSENT:
            raise Refused(
                translatable("This needs at least one.")
                if replied
                else compose("`{field}` needs at least one.", field=field.id)
            )
        low, high, allowed = self.get("min"), self.get("max"), self.get("one_of")
        require_within(compose("The {name}", name=name), value, low, high)
        # The pack's own reason says more than a list of choices.
        self._run_checks(value)
        for each in ids_in(value) if allowed is not None else ():
            if each not in allowed:
                self._refuse_choice(each, allowed, item_type(field), name)

    def _refuse_choice(self, value: Any, allowed: Sequence[Any], type: Type, name: str) -> NoReturn:
        """Refuses an answer that is not among the choices. It lists no hidden one, since others may be looking."""
        run, hidden = self.run, self.run.hidden.labels()
        listed = [each for each in dict.fromkeys(allowed) if hidden.isdisjoint(run.hidden.labels_of(each, type))]
        choices = Series(tuple(run.describe(each, type) for each in listed[:20]), "or")
        hint = compose("choose {choices}", choices=choices) if listed else translatable("there is none to choose")
        template = translatable("{who} cannot choose {answer} as the {name} now: {hint}.")
        raise Refused(
            compose(
                template,
                answer=run.describe(value, type),
                name=name,
                who=run.reference(self.who, start=True),
                hint=hint,
            )
        )

    def _run_checks(self, value: Any) -> None:
        check, accept = self.field.scripts.get("check"), self.overrides.get("accept")
        if check or self.check or accept:
            with self.run.trial():
                if accept:
                    accept(value)
                if check:
                    check(self.run, *self.context, value)
                if self.check:
                    self.check(self.run, *self.context[:2], value)

    def allows(self, value: Any) -> bool:
        try:
            self.verify(value)
        except Refused:
            return False
        return True

    def _candidates(self) -> Sequence[Any] | None:
        """Gives the single values to offer. Where a number will do, names only stand for numbers, and are left out."""
        run, type = self.run, self.field.type
        if (allowed := self.get("one_of")) is not None:
            return self._offered(tuple(dict.fromkeys(allowed)))
        members = item_type(self.field).alternatives
        if any(each.form == Form.NUMBER for each in members):
            if type.form == Form.LIST:
                return None
            low, high = self.get("min"), self.get("max")
            return None if low is None or high is None or high - low > limits.LIST_LENGTH else range(low, high + 1)
        lists = [all_of(each, run.directory()) for each in members]
        return None if None in lists else self._offered([value for each in lists for value in each or ()])

    def legal(self) -> Iterator[Any] | None:
        """Gives every legal answer, or None if they cannot be listed."""
        candidates = self._candidates()
        if candidates is None:
            return None
        self.run.spend(len(candidates) >> 4)
        if self.field.type.form == Form.LIST:
            if len(candidates) > _MOST_SUBSETS:
                return None
            sizes = range(1, len(candidates) + 1)
            return filter(self.allows, chain.from_iterable(combinations(candidates, size) for size in sizes))
        plain = (
            self.check is None
            and "check" not in self.field.scripts
            and self.overrides.keys().isdisjoint(("one_of", "accept"))
        )
        return iter(candidates) if plain else filter(self.allows, candidates)

    def refusals(self) -> Iterator[tuple[Any, Refused]]:
        """Yields each single value that could be offered but is not legal now, with the reason."""
        for value in self._candidates() or () if self.field.type.form != Form.LIST else ():
            try:
                self.verify(value)
            except Refused as reason:
                yield value, reason

    def without_choosing(self) -> list[Any]:
        """Gives the answers that may be open beside the `legal` ones: the default, `none` and an empty list."""
        default, type = self.default, self.field.type
        answers = [] if default is ABSENT else [default]
        if type.maybe:
            answers.append(None)
        elif type.form == Form.LIST and self.allows(()):
            answers.append(())
        return answers

    def only_answer(self) -> Any:
        """Gives the only legal answer, or ABSENT if there are several. Raises Refused if there is none."""
        legal = self.legal()
        found = [ABSENT, ABSENT] if legal is None else list(islice(legal, 2))
        if not found:
            self.refuse()
        return found[0] if len(found) == 1 else ABSENT

    def refuse(self) -> NoReturn:
        candidates = self._candidates() or ()
        if len(candidates) == 1 and self.field.type.form != Form.LIST:
            self.verify(candidates[0])
        raise Refused(
            compose(
                "{who} has no {name} to choose now.", who=self.run.reference(self.who, start=True), name=self.field.name
            )
        )

    def question(self, problem: str = "") -> Question:
        run, field, item = self.run, self.field, item_type(self.field)
        forms = {each.form for each in item.alternatives}
        if field.type.form == Form.LIST:
            form, choices = "list", list(self._candidates() or ())
            if "notes" in self.overrides:
                # These are added to what is held one by one, so each must be legal on its own.
                choices = [each for each in choices if self.allows((each,))]
        elif Form.NUMBER in forms and self.get("one_of") is None:
            form = "number"
            choices = list(
                self._offered([value for each in item.alternatives for value in all_of(each, run.directory()) or ()])
            )
        else:
            choices = list(self.legal() or ())
            form = "flag" if forms == {Form.FLAG} else "choice" if choices else "text"
        choices = self._worth_offering(choices)
        default, notes = self.default, self.overrides.get("notes")
        describes = run.attempt.is_step_by_step and item.form == Form.ENTRY and not run.names.singulars[item.name].live
        return Question(
            self.who,
            run.seat_of(self.who),
            field.id,
            self.nth,
            self.get("prompt") or compose("{name}?", name=capitalized(field.name)),
            form,
            tuple(
                (written(value), _choice_words(run.describe(value, item), notes and notes[value])) for value in choices
            ),
            self.get("min"),
            self.get("max"),
            None if default is ABSENT else written(default),
            bool(field.setting("secret")),
            problem,
            section=run.names.singulars[item.name].section if describes else "",
            help=self._help(),
        )

    def _worth_offering(self, choices: list[Any]) -> list[Any]:
        """Keeps the choices for which `offer_if` holds, and the default. If that leaves none, all are offered."""
        test = self.field.scripts.get("offer_if")
        if test is None:
            return choices
        default = self.default
        with self.run.trial():
            return [each for each in choices if each == default or test(self.run, *self.context, each)] or choices

    def _help(self) -> str:
        """Fills in the help. It is left out if it fails, since it must not stop play, or names anything hidden."""
        run, script = self.run, self.field.scripts.get("help")
        text = self.overrides.get("help") or ""
        if script and not text:
            with suppress(LineError, ScriptError), run.trial():
                text = script(run, *self.context)
        if text and (hidden := run.hidden.labels()) and Refused(text, run.names.name_index).mentions & hidden:
            return ""
        tidy = " ".join(text.split())
        return Text.of(tidy, text.template, text.values) if isinstance(text, Text) else tidy


def param_check(kind: Kind, param: Field) -> Script | None:
    """Gives the one of a kind's `param_checks` that judges a parameter of its entry, unless that has its own check."""
    applies = kind.param_checks and param.type.form == Form.ENTRY and "check" not in param.scripts
    return kind.param_checks.get(param.type.name) if applies else None


def _choice_words(choice: TextValue, note: str | None) -> str:
    return compose("{choice} ({note})", choice=choice, note=note) if note else worded(choice)


# What answers a question that the line leaves open.
Answerer = Callable[[QuestionContext], Any]


def by_default(asking: QuestionContext) -> Any:
    """Answers with the default or the only legal answer, as a scenario or a piped game does."""
    if (value := asking.default) is not ABSENT or (value := asking.only_answer()) is not ABSENT:
        return value
    id, who = asking.field.id, asking.run.reference(asking.who)
    raise Invalid(
        compose("`{id}` is left open, for {who} to answer", id=id, who=who), compose("add `{id}=…` to the line", id=id)
    )


def at_table(asking: QuestionContext) -> Any:
    """Raises AnswerNeeded, unless the question is one that a table is not asked."""
    if asking.typed_only and (value := asking.default) is not ABSENT:
        return value
    # A secret is asked for even if it has one legal answer, or the others would learn that.
    if (
        asking.default is ABSENT
        and (value := asking.only_answer()) is not ABSENT
        and not asking.field.setting("secret")
    ):
        return value
    raise AnswerNeeded(asking.question())


def at_random(asking: QuestionContext) -> Any:
    """Answers with the default, or else any legal answer, each as likely. The run remembers which were guessed."""
    if (value := asking.default) is not ABSENT:
        return value
    if (legal := asking.legal()) is None:
        return by_default(asking)
    answers = list(legal)
    if not answers:
        asking.refuse()
    if len(answers) == 1:
        return answers[0]
    asking.run.guessed.add((asking.who, asking.field.id))
    return answers[asking.run.attempt.chance.index(len(answers))]

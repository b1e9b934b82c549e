"""Chooses the entries that get a card, and how large each must be to hold its text."""

from __future__ import annotations

from dataclasses import dataclass
from textwrap import wrap

from rulewright.book.blurbs import Blurb, Describer, Fact
from rulewright.book.cast import printed_entries
from rulewright.book.parameters import printed_blurb
from rulewright.book.pictures import KEY
from rulewright.book.sheets import summary
from rulewright.diagnostics import UsageError, did_you_mean
from rulewright.game.stat_declarations import is_seen
from rulewright.lang.vocabulary import Entry, Kind, fold

# Each size of cards.css, with the characters in a line and the lines that it holds in a wide typeface.
# A card that is misjudged grows, and never cuts its text off.
_SIZES = (("large", 27, 13), ("roomy", 30, 15.5), ("tight", 38, 21), ("folded", 38, 41))
_TITLE = 16  # characters in a line
_TOO_LONG = 2_000  # characters that no size holds
_PICTURE = 7  # lines
_CORNER = 4  # characters


@dataclass(frozen=True)
class Card:
    """One printed card. `corner` is its first fact, if that is a short number, and `facts` are the others."""

    blurb: Blurb
    noun: str
    source: str
    size: str
    corner: Fact | None
    facts: tuple[Fact, ...]


def cards(describer: Describer, words: list[str], only_own: bool = False) -> list[Card]:
    """Returns a card for each entry of these kinds. Raises UsageError for an unknown kind, or if there are none."""
    rules, seen, found = describer.rules, describer.view, []
    own = None if rules.setup.header else rules.setup.packs[0].id
    built_in = rules.choice.built_in_ids
    for kind in dict.fromkeys(_kind(describer, word) for word in words):
        for entry in sorted(printed_entries(seen, kind.section), key=lambda entry: entry.pack != own):
            draft = rules.drafts[kind.section].get(entry.id)
            if only_own and entry.pack in built_in and draft and not draft.changes:
                continue
            if seen.shows_entry(entry) and seen.shows_text(entry) and is_seen(entry):
                found.append(card_of(describer, entry))
    if not found:
        raise UsageError(f"there are no {' or '.join(words)} to print" + "; --gm adds the GM's" * (not seen.is_gm))
    # The wide ones go last, so that they leave no gaps among the others.
    return sorted(found, key=lambda card: {"folded": 1, "page": 2}.get(card.size, 0))


def card_of(describer: Describer, entry: Entry) -> Card:
    rules = describer.rules
    blurb = summary(describer, entry) if entry.section == "characters" else printed_blurb(describer, entry)
    first = blurb.facts[0] if blurb.facts else None
    corner = first if first and first.words.isdecimal() and len(first.words) <= _CORNER else None
    source = next((pack.name for pack in rules.choice.packs if pack.id == entry.pack), rules.name)
    noun, facts = describer.noun(rules.names.kinds[entry.section].singular), blurb.facts[bool(corner) :]
    return Card(blurb, noun, describer.translator.text(source), _size(blurb, facts), corner, facts)


def _kind(describer: Describer, word: str) -> Kind:
    names = describer.rules.names
    kinds = {kind.section: kind for kind in names.singulars.values() if kind.section != "events" and not kind.single}
    kind = next((kind for kind in kinds.values() if fold(word) in (kind.section, kind.singular)), None)
    if kind is None:
        raise UsageError(
            f"there is no kind called `{word}`; {did_you_mean(word, kinds, 'use one of: ' + ', '.join(kinds))}"
        )
    return kind


def _size(blurb: Blurb, facts: tuple[Fact, ...]) -> str:
    labelled = [f"{label}: {words}" for label, words in blurb.notes]
    rulings = ("Rulings\n" if blurb.rulings[1:] else "Ruling: " * len(blurb.rulings)) + "\n".join(blurb.rulings)
    texts = [blurb.text, blurb.usage, *labelled, rulings, blurb.gm_notes]
    texts += ["   ".join(f"{label} {words}" for label, words in facts)]
    if len("".join([blurb.name, *texts])) > _TOO_LONG:
        return "page"
    room = (
        _PICTURE * sum(len(KEY.findall(text)) for text in texts)
        + 0.6 * sum(map(bool, texts))
        + 1.5 * (len(wrap(blurb.name, _TITLE)) - 1)
    )
    for size, width, most in _SIZES:
        if room + sum(len(wrap(line, width)) or 0.5 for text in texts if text for line in text.split("\n")) <= most:
            return size
    return "page"

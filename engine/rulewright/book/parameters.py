"""Says on paper what an entry asks for. In play that goes unsaid, since the questions themselves are asked."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.book.blurbs import Blurb, Describer, Fact
from rulewright.game.view import View
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import GM, Entry, Field


def printed_blurb(describer: Describer, entry: Entry) -> Blurb:
    """Describes an entry, with its parameters as a last fact."""
    seen, blurb = describer.view, describer.blurb(entry)
    # A line to type is for whoever runs the prompt.
    blurb = blurb if seen.is_gm else replace(blurb, usage="")
    if entry.section == "options" and not seen.is_gm:
        facts = tuple(Fact(label, words.replace("_", " ")) for label, words in blurb.facts)
        blurb = replace(
            blurb, text=_ids_as_words(blurb.text), rulings=tuple(map(_ids_as_words, blurb.rulings)), facts=facts
        )
    if entry.section == "modes" or (entry.setting("by") == GM and not seen.is_gm):
        return blurb
    asked = "; ".join(_in_words(param) for param in entry.params.values() if _is_shown(seen, param))
    return replace(blurb, facts=(*blurb.facts, Fact("Asks for", asked))) if asked else blurb


def _ids_as_words(text: str) -> str:
    """Rewrites each id that Markdown quotes as code, such as an option's value, as emphasised words."""
    return re.sub(r"`([^\W_]\w*)`", lambda found: f"*{found[1].replace('_', ' ').strip()}*", text)


def _is_shown(seen: View, param: Field) -> bool:
    """Tells whether a parameter is printed. What only the GM answers may give the plot away."""
    kinds = (seen.rules.names.singulars[singular].declaration for singular in param.type.kinds)
    is_secret = param.setting("by") == GM or param.setting("secret")
    return seen.is_gm or (not is_secret and all(seen.shows_entry(each) for each in kinds if each))


def _in_words(param: Field) -> str:
    type = param.type
    if type.form is Form.LIST:
        count, item = _count(param), type.item
        wanted = f"{count} of {_choices(item)}" if item.words else f"{count}, each {item}"
    else:
        wanted = f"one of {_choices(type)}" if type.words else "yes or no" if type.form is Form.FLAG else str(type)
    named = wanted if wanted in (f"a {param.name}", f"an {param.name}") else f"{param.name}: {wanted}"
    return named + " (optional)" * bool(param.setting("typed_only"))


def _count(param: Field) -> str:
    low, high = param.setting("min"), param.setting("max")
    if type(low) is int and type(high) is int:
        return str(low) if low == high else f"{low} to {high}"
    if type(high) is int:
        return f"up to {high}"
    return f"{low} or more" if type(low) is int and high is None else "several"


def _choices(type: Type) -> str:
    labels = type.labels or type.words
    return ", ".join(
        word if label.replace("_", " ") == word else f"{word} ({label})"
        for word, label in zip((each.replace("_", " ") for each in type.words), labels, strict=True)
    )

"""Says on paper what an entry asks for. In play that goes unsaid, since the questions themselves are asked."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.book.blurbs import Blurb, Describer, Fact
from rulewright.game.view import View
from rulewright.lang.text import Series, translatable
from rulewright.lang.types import Form, Type
from rulewright.lang.vocabulary import GM, Entry, Field
from rulewright.packs.translations import Translator

_PLAIN_TYPES = {
    Form.FLAG: translatable("yes or no"),
    Form.NUMBER: translatable("a number"),
    Form.TEXT: translatable("text"),
    Form.DICE: translatable("dice"),
}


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
    asked = "; ".join(_in_words(seen.translator, param) for param in entry.params.values() if _is_shown(seen, param))
    return replace(blurb, facts=(*blurb.facts, Fact(seen.translator.format("Asks for"), asked))) if asked else blurb


def _ids_as_words(text: str) -> str:
    """Rewrites each id that Markdown quotes as code, such as an option's value, as emphasised words."""
    return re.sub(r"`([^\W_]\w*)`", lambda found: f"*{found[1].replace('_', ' ').strip()}*", text)


def _is_shown(seen: View, param: Field) -> bool:
    """Tells whether a parameter is printed. What only the GM answers may give the plot away."""
    kinds = (seen.rules.names.singulars[singular].declaration for singular in param.type.kinds)
    is_secret = param.setting("by") == GM or param.setting("secret")
    return seen.is_gm or (not is_secret and all(seen.shows_entry(each) for each in kinds if each))


def _in_words(translator: Translator, param: Field) -> str:
    t, type = translator.format, param.type
    if type.form is Form.LIST and type.item.words:
        wanted = t("{count} of {choices}", count=_count(translator, param), choices=_choices(translator, type.item))
    elif type.form is Form.LIST:
        wanted = t("{count}, each {what}", count=_count(translator, param), what=_type_words(translator, type.item))
    else:
        wanted = (
            t("one of {choices}", choices=_choices(translator, type)) if type.words else _type_words(translator, type)
        )
    is_own_name = not type.words and str(type) in (f"a {param.name}", f"an {param.name}")
    named = wanted if is_own_name else f"{translator.text(param.name)}: {wanted}"
    return t("{question} (optional)", question=named) if param.setting("typed_only") else named


def _type_words(translator: Translator, type: Type) -> str:
    t = translator.format
    if type.form is Form.EITHER:
        return translator.text(Series(tuple(_type_words(translator, each) for each in type.members), "or"))
    article, _, noun = str(type).partition(" ")
    if type.form in _PLAIN_TYPES or article not in ("a", "an"):
        return translator.text(_PLAIN_TYPES.get(type.form, str(type)))
    return t("a {noun}", noun=noun) if article == "a" else t("an {noun}", noun=noun)


def _count(translator: Translator, param: Field) -> str:
    t, low, high = translator.format, param.setting("min"), param.setting("max")
    if type(low) is int and type(high) is int:
        return str(low) if low == high else t("{low} to {high}", low=low, high=high)
    if type(high) is int:
        return t("up to {high}", high=high)
    return t("{low} or more", low=low) if type(low) is int and high is None else t("several")


def _choices(translator: Translator, type: Type) -> str:
    labels, text = type.labels or type.words, translator.text
    return ", ".join(
        text(word) if label.replace("_", " ") == word else f"{text(word)} ({text(label)})"
        for word, label in zip((each.replace("_", " ") for each in type.words), labels, strict=True)
    )

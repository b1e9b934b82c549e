"""A made-up language, in which every Latin letter is a full-width one. So any that is left was not translated."""

import re
import runpy
from functools import cache

from rulewright.packs.translations import Translator, catalogs
from rulewright.packs.translations.extraction import source_texts
from rulewright.packs.translations.translator import Translation
from support import ROOT

CODE = "xx"
# Values, what is to be typed, and the targets of links are the same in every language.
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|\]\([^)]*\))")
_FULL_WIDTH = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}
_DICE = re.compile(r"\b\d*[dD]\d+\w*")


def made_up(text):
    return "".join(piece if at % 2 else piece.translate(_FULL_WIDTH) for at, piece in enumerate(_KEPT.split(text)))


def missed_words(text):
    """Lists the words of a text that are still in the source language."""
    return re.findall("[A-Za-z]+", _DICE.sub("", _KEPT.sub("", text)))


@cache
def _engine_texts():
    return [each.text for each in runpy.run_path(str(ROOT / "tools/extract_messages.py"))["engine_texts"]()]


def made_up_translator(rules):
    """Translates exactly what `rulewright translate` and `tools/extract_messages.py` extract, and nothing else."""
    roots = [file.root for pack in rules.choice.packs for file in pack.files if file.root]
    roots += [root for _, root in rules.setup.overlays]
    texts = [*_engine_texts(), *(each.text for each in source_texts(rules.names, roots))]
    return Translator(CODE, (Translation(text, (made_up(text),)) for text in texts))


def install(rules):
    """Makes `translator_for(rules, CODE)` give the made-up language. Returns CODE."""
    catalogs._translators.setdefault(rules, {})[CODE] = made_up_translator(rules)
    return CODE

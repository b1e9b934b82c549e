"""Lets lines use translated names."""

from __future__ import annotations

from collections import Counter

from rulewright.lang.text import translatable
from rulewright.lang.vocabulary import fold
from rulewright.packs.rules import Rules
from rulewright.packs.translations.catalogs import translator_for

_ANSWERS = (translatable("yes"), translatable("no"), translatable("none"))


def accept_names(rules: Rules, language: str) -> None:
    """Makes a language's names for entries and its answers known to lines. The source's own always come first."""
    translator, names = translator_for(rules, language), rules.names
    if not translator:
        return
    for kind in names.kinds.values():
        translated = {entry.id: fold(translator.text(entry.name)) for entry in kind.entries.values()}
        counts = Counter(translated.values())
        for id, name in translated.items():
            # A name that two entries share would pick one of them in silence.
            if counts[name] == 1:
                kind.translated_names.setdefault(name, id)
    entries = names.all_entries()
    stats = [field for kind in names.kinds.values() for field in kind.fields.values()]
    fields = [*stats, *(field for entry in entries for field in (*entry.fields.values(), *entry.params.values()))]
    types = (type for field in fields for type in (*field.type.alternatives, *field.type.item.alternatives))
    words = [*_ANSWERS, *names.tags, *(word for type in types for word in type.labels or type.words)]
    for word in dict.fromkeys(words):
        names.translated_words.setdefault(fold(translator.text(word.replace("_", " "))), []).append(word)

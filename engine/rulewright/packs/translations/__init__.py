"""Translations: gettext files beside the packs, and the `Translator` that puts text into a reader's language."""

from rulewright.packs.translations.catalogs import language_code, languages_of, translator_for
from rulewright.packs.translations.translator import SOURCE_TEXT, Translator

__all__ = ["SOURCE_TEXT", "Translator", "language_code", "languages_of", "translator_for"]

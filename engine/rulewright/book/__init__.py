"""The printed rules: a book, cards and character sheets, all drawn from the packs."""

"""The table: one private page for each seat of a game."""

"""Building a script from steps: its place, what may go in each blank, and edits to its text."""

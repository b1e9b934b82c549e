"""What each entry that a character can hold is worth, in fights and in checks.

`fixtures` finds the fights, the checks and the entries. `hero_play` plays steps for a hero, and `legal_moves` finds
what an entry lets them do. `step_cache` remembers those steps. `planned_fights` and `planned_checks` play the moves
out, and `evaluation` compares the results with and without an entry. `verdicts` judges an entry against others,
`cost_search` finds a cost to advise, and `ranking` makes the whole report.
"""

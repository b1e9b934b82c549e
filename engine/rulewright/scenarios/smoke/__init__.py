"""Plays every entry and action of a pack in every mode, with no scenario written.

The engine knows no game, so it learns by trying. `casting` makes characters who hold what is to be played,
`improvising` answers whatever a line asks, and `rehearsal` keeps trying until the rules accept. All of it is
ordinary lines, so whatever breaks can be handed back as a scenario.
"""

"""Exact odds, simulation, best play and balance, all from the rules that are played."""

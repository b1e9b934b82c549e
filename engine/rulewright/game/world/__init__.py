"""What scripts read and change: the state, stats, conditions, events, clocks, who is in play, and fights."""

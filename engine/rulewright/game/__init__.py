"""A game under way: state, actions, questions, chance, events, durations, turns, and who sees what."""

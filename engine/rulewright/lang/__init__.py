"""The effect language: grammar, then syntax tree, then names and types, then closures."""

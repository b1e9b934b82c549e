"""Helps with writing packs: starters, schemas, spreadsheets, edits of YAML in place, and scripts as steps."""

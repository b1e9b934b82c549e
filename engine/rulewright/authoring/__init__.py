"""Help with writing packs: starters, schemas, entries as the rules see them, and spreadsheets."""

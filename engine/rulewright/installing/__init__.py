"""Fetches packs from elsewhere for `rulewright install`. Nothing else in the engine downloads anything."""

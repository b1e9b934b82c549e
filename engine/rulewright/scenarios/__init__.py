"""Scenarios: the tests that packs and campaigns carry."""

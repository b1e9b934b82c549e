"""Finds the data that ships with the package."""

from __future__ import annotations

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def data_folder(name: str) -> Path:
    """Returns the `content` or `schemas` folder: beside the code in a wheel, two folders up in a checkout."""
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else _PACKAGE.parent.parent / name


def games() -> dict[str, Path]:
    return {path.stem: path for path in sorted((data_folder("content") / "games").glob("*.yaml"))}


def first_game() -> str:
    return (data_folder("content") / "games" / "first.txt").read_text(encoding="utf-8").strip()


def usual_kinds() -> dict[str, str]:
    """Returns each built-in ruleset, with the kind that its homebrewers write first."""
    lines = (data_folder("content") / "starters" / "usual.txt").read_text(encoding="utf-8").split()
    return dict(line.split("/") for line in lines)

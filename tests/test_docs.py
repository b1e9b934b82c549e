"""Runs the examples of the manual, and follows its links. docs/contributing.md gives the conventions."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from support import EXAMPLES, ROOT
from support.shown_output import first_difference

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *EXAMPLES.glob("*.md")]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def run_console(block, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, _, shown = step.partition("\n")
        if heredoc := re.search(r"<<'?(\w+)'?", line):
            body, _, shown = shown.partition(f"\n{heredoc[1]}\n")
            line = f"{line}\n{body}\n{heredoc[1]}"
        # Unbuffered and in one stream, so that warnings and results come in the order that a terminal shows.
        environment = os.environ | {"PATH": path, "NO_COLOR": "1", "COLUMNS": "100", "PYTHONUNBUFFERED": "1"}
        done = subprocess.run(
            ["sh", "-c", line],
            cwd=folder,
            env=environment,
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert bool(done.returncode) == ("# fails" in line), f"$ {line}\n{done.stdout}"
        difference = first_difference(shown, done.stdout)
        assert difference is None, f"{difference}\n$ {line}\n{done.stdout}"


@each_page
@pytest.mark.posix
def test_examples_run(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    for block in (token for token in tokens(page) if token.type == "fence"):
        language, _, name = block.info.partition(" ")
        if file := re.fullmatch(r"file=(\S+)", name):
            (tmp_path / file[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / file[1]).write_text(block.content, encoding="utf-8")
        elif language == "console":
            run_console(block.content, tmp_path)
        elif language == "python":
            (tmp_path / "example.py").write_text(block.content, encoding="utf-8")
            subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
        elif language == "yaml" and name != "wrong":
            # An example may go on with a translation, which is not YAML.
            written = re.split(r"^# file: \S+\.po$", block.content, flags=re.MULTILINE)[0]
            assert isinstance(yaml.safe_load(written), dict | list)


def anchors(page):
    found = tokens(page)
    titles = [found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links_lead_somewhere(page):
    for child in (child for token in tokens(page) for child in token.children or ()):
        link = child.attrs.get("href") or child.attrs.get("src")
        if link and not re.match(r"[a-z]+:", link):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link

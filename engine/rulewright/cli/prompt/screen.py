"""The terminal. Everything that the table sees or types passes through here."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from markdown_it import MarkdownIt
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import Completer
from prompt_toolkit.formatted_text import fragment_list_to_text
from prompt_toolkit.history import DummyHistory, InMemoryHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.output import create_output
from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from rulewright.book.multiplication import keep_multiplication
from rulewright.diagnostics import printable
from rulewright.diagnostics.wording import capitalized
from rulewright.lang.text import TextValue
from rulewright.packs.translations import SOURCE_TEXT, Translator

Spans = Callable[[str], Sequence[tuple[int, int]]]
MASK = "•••"
_MARGIN = 3  # rows of a private page that its heading and its prompt take
_WIDEST_FIRST = 36  # columns for the first of a table
_WIDEST = 110  # columns; longer lines are hard to read
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).use(keep_multiplication)


_KEYS = KeyBindings()
# A pasted colour code looks like a mouse report, on which the library's own handler fails.
_KEYS.add(Keys.Vt100MouseEvent)(lambda event: None)


class _Mask(Processor):
    """Shows each secret as the same three dots, since even its length would tell."""

    def __init__(self, secrets: Spans) -> None:
        self.secrets = secrets

    def apply_transformation(self, ti: TransformationInput) -> Transformation:
        text, shown, at = fragment_list_to_text(ti.fragments), "", 0
        places: list[int] = []
        for start, end in self.secrets(text):
            places += range(len(shown), len(shown) + start - at)
            shown += text[at:start] + MASK
            places += [len(shown)] * (end - start)
            at = end
        places += range(len(shown), len(shown) + len(text) - at + 1)
        return Transformation([("", shown + text[at:])], lambda index: places[min(index, len(text))])


def _mask_all(text: str) -> list[tuple[int, int]]:
    return [(0, len(text))] if text else []


class _LineHistory(InMemoryHistory):
    def append_string(self, string: str) -> None:
        """Ignores the line, which comes as typed, secrets and all. Only `keep` adds one."""

    def keep(self, line: str) -> None:
        if line and [line] != self.get_strings()[-1:]:
            super().append_string(line)


def plain(text: str, style: str = "") -> Text:
    """Wraps users' words as text, so that they are never read as markup."""
    return Text(printable(text), style)


def marked(text: str, style: str = "") -> Text:
    """Highlights what stands between backticks, as something to type."""
    line = Text(style=style)
    for at, piece in enumerate(printable(text).split("`") if text.count("`") % 2 == 0 else [printable(text)]):
        line.append(piece, "bold cyan not dim" if at % 2 else "")
    return line


def sentence(text: str) -> str:
    """Makes a sentence of an error, which the engine may word as a mere clause."""
    return capitalized(text) + "." * (text[-1:] not in ".?!" and "\n" not in text)


def prose(markdown: str) -> Markdown:
    shown = Markdown("", hyperlinks=False, code_theme="ansi_dark")
    # rich takes no parser, so it is given the tokens.
    shown.parsed = _MARKDOWN.parse(printable(markdown))
    return shown


def grid(rows: Iterable[Sequence[str]], first: str = "bold cyan", indent: int = 2) -> Padding:
    table, rows = Table.grid(padding=(0, 2)), list(rows)
    table.add_column(style=first, overflow="fold", max_width=_WIDEST_FIRST if any(row[1:] for row in rows) else None)
    for row in rows:
        table.add_row(*map(marked, row))
    return Padding(table, (0, 0, 0, indent), expand=False)


class Screen:
    """Writes to the terminal and reads from it. Reading raises KeyboardInterrupt for Ctrl-C, EOFError for Ctrl-D."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or Console(highlight=False, emoji=False)
        self.history = _LineHistory()
        # The prompt replaces this with one that gives the table's view, which follows the rules as they change.
        self.current_translator: Callable[[], Translator] = lambda: SOURCE_TEXT

    @property
    def translator(self) -> Translator:
        return self.current_translator()

    def format(self, template: str, /, **values: TextValue) -> str:
        """Translates and fills in one of the prompt's own sentences."""
        return self.translator.format(template, **values)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Turns the terminal's echo off, between questions too, or a quick typist's secret would show."""
        self.keys, self.output = create_input(), create_output()
        with self.keys.raw_mode():
            yield

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Lets Ctrl-C stop slow work."""
        with self.keys.cooked_mode():
            yield

    def show(self, *things: RenderableType) -> None:
        for thing in things:
            self.console.print(thing, width=min(self.console.width, _WIDEST))

    def say(self, text: str = "", style: str = "") -> None:
        self.show(marked(text, style) if self.console.color_system else plain(text))

    def read(
        self,
        prompt: str,
        completer: Completer | None = None,
        secrets: Spans | None = None,
        hint: str = "",
        recall: bool = False,
    ) -> str:
        session: PromptSession[Any] = PromptSession(
            [("bold", printable(prompt))],
            completer=completer,
            key_bindings=_KEYS,
            history=self.history if recall else DummyHistory(),
            input_processors=[_Mask(secrets)] if secrets else None,
            placeholder=[("ansibrightblack", printable(hint))] if hint else None,
            reserve_space_for_menu=5 if completer else 0,
            # With an output of its own it never falls back on the plain prompt, which would echo.
            input=self.keys,
            output=self.output,
        )
        return str(session.prompt()).strip()

    def read_secret(self, prompt: str) -> str:
        return self.read(prompt, secrets=_mask_all, hint=self.format("(secret: it is not shown)"))

    def confirm(self, question: str, default: bool) -> bool:
        while True:
            answer = self.read(f"{question} {'[Y/n]' if default else '[y/N]'} ").lower()
            yes, no = self.format("yes").lower(), self.format("no").lower()
            meanings = {yes[0]: True, no[0]: False} if yes[0] != no[0] else {}
            meanings |= {"": default, "y": True, "yes": True, "n": False, "no": False, yes: True, no: False}
            if answer in meanings:
                return meanings[answer]
            self.say(self.format("Type `yes` or `no`."), "yellow")

    def wait(self, prompt: str) -> None:
        """Waits for Enter, and masks what is typed: it may be a secret that came too early."""
        self.read(prompt, secrets=_mask_all)

    @contextmanager
    def private(self, whom: str) -> Iterator[None]:
        """Opens a page for some eyes only. The terminal keeps no scrollback of it."""
        self.wait(self.format("For {whom} only. Everyone else, look away! Then press Enter.", whom=whom) + " ")
        self._switch_screen(self.output.enter_alternate_screen)
        try:
            self.say(self.format("For {whom} only", whom=whom), "bold reverse")
            yield
        finally:
            self._switch_screen(self.output.quit_alternate_screen, leaving=True)

    def _switch_screen(self, switch: Callable[[], None], leaving: bool = False) -> None:
        # Wiped as well, for a terminal that has no second screen.
        wipe = (self.output.erase_screen, self.output.cursor_goto)
        for step in (*wipe, switch) if leaving else (switch, *wipe):
            step()
        self.output.flush()

    def show_privately(self, whom: str, *things: RenderableType) -> None:
        console = self.console
        lines = console.render_lines(
            Group(*things), console.options.update_width(min(console.width, _WIDEST)), pad=False, new_lines=True
        )
        room = max(1, console.height - _MARGIN)
        with self.private(whom):
            for at in range(0, len(lines), room):
                console.print(Segments(segment for line in lines[at : at + room] for segment in line))
                self.wait(
                    self.format("Press Enter for more." if lines[at + room :] else "Press Enter to hide this.") + " "
                )

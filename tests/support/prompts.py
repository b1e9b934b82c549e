"""A prompt whose keyboard is a list of lines, and whose screen remembers who could see what."""

import io
from contextlib import contextmanager, nullcontext

from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from rich.console import Console

from rulewright.cli.prompt.completion import LineCompleter
from rulewright.cli.prompt.screen import MASK, Screen
from rulewright.game.view import SHARED_SCREEN, view
from rulewright.saves.session_commands import COMMANDS


def offered(game, line):
    """Returns what Tab offers at the end of a line."""
    completer = LineCompleter(view(game, SHARED_SCREEN), COMMANDS)
    return [each.text for each in completer.get_completions(Document(line), CompleteEvent(completion_requested=True))]


class Scripted(Screen):
    """`keys` holds lines, or exceptions for Ctrl-C and Ctrl-D. A function instead is called for each line."""

    def __init__(self, keys):
        self.public, self.pages = io.StringIO(), []
        super().__init__(Console(file=self.public, width=200, height=200))
        self.next_key = keys if callable(keys) else lambda left=iter(keys): next(left, EOFError)  # noqa: B008

    opened = interruptible = staticmethod(nullcontext)

    def read(self, prompt, completer=None, secrets=None, hint="", recall=False):
        key = self.next_key()
        if not isinstance(key, str):
            self.console.file.write(prompt + "\n")
            raise key
        shown = key
        for begin, end in reversed(secrets(key) if secrets else []):
            shown = shown[:begin] + MASK + shown[end:]
        self.console.file.write(f"{prompt}{shown}\n")
        return key.strip()

    def wait(self, prompt):
        pass

    @contextmanager
    def private(self, whom):
        self.console.file = page = io.StringIO()
        try:
            yield
        finally:
            self.pages.append((whom, page.getvalue()))
            self.console.file = self.public

    @property
    def text(self):
        return self.public.getvalue()

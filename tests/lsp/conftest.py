"""An editor: pygls's client, talking to `rulewright lsp` over its standard input."""

import asyncio
import queue
import re
import threading

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from support import COMMAND


class Editor:
    def __init__(self, folder, capabilities=None):
        self.folder, self.published, self.versions = folder, {}, {}
        self.registrations = queue.Queue()
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.news = threading.Condition()
        self.client = self._run(self._start(capabilities or lsp.ClientCapabilities()))

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(120)

    async def _start(self, capabilities):
        client = LanguageClient("editor", "1")

        @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            with self.news:
                self.published.setdefault(params.uri, []).append(params)
                self.news.notify_all()

        @client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            self.registrations.put(params.registrations)

        await client.start_io(*COMMAND, "lsp", cwd=self.folder)
        await client.initialize_async(lsp.InitializeParams(capabilities, root_uri=self.folder.as_uri()))
        client.initialized(lsp.InitializedParams())
        return client

    def _call(self, method, params):
        async def call():
            answer = getattr(self.client, method)(params)
            return await answer if method.endswith("_async") else answer

        return self._run(call())

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text):
        """Opens or changes a file, and saves nothing."""
        uri = self.uri(name)
        version = self.versions[name] = self.versions.get(name, 0) + 1
        if version == 1:
            self._call(
                "text_document_did_open", lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "yaml", 1, text))
            )
        else:
            document = lsp.VersionedTextDocumentIdentifier(version, uri)
            changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
            self._call("text_document_did_change", lsp.DidChangeTextDocumentParams(document, changes))

    def close(self, name):
        del self.versions[name]
        self.published.pop(self.uri(name), None)
        self._call(
            "text_document_did_close", lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(self.uri(name)))
        )

    def report_change(self, name):
        event = lsp.FileEvent(self.uri(name), lsp.FileChangeType.Changed)
        self._call("workspace_did_change_watched_files", lsp.DidChangeWatchedFilesParams([event]))

    def diagnostics(self, name, nth=1):
        """The nth answer for the file as it is now. After an edit, the first is quick and the second is whole."""

        def answers():
            return [each for each in self.published.get(self.uri(name), ()) if each.version == self.versions.get(name)]

        with self.news:
            assert self.news.wait_for(lambda: len(answers()) >= nth, 120)
            return list(answers()[nth - 1].diagnostics)

    def ask(self, what, name, text):
        """Types the text, and asks at its `¦`."""
        self.type(name, text.replace("¦", ""))
        lines = re.split("\r?\n", text.partition("¦")[0])
        position = lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        params = getattr(lsp, f"{what.title()}Params")(lsp.TextDocumentIdentifier(self.uri(name)), position)
        return self._call(f"text_document_{what}_async", params)

    def code_actions(self, name, lines):
        params = lsp.CodeActionParams(lsp.TextDocumentIdentifier(self.uri(name)), lines, lsp.CodeActionContext([]))
        return self._call("text_document_code_action_async", params)

    def quit(self):
        self._call("shutdown_async", None)
        self._call("exit", None)
        self._run(self.client.stop())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    editor = Editor(tmp_path_factory.mktemp("mes règles").resolve())
    yield editor
    editor.quit()


@pytest.fixture
def watching_editor(tmp_path):
    """An editor that can watch files."""
    watching = lsp.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
    workspace = lsp.WorkspaceClientCapabilities(did_change_watched_files=watching)
    editor = Editor(tmp_path.resolve(), lsp.ClientCapabilities(workspace))
    yield editor
    editor.quit()


@pytest.fixture
def fresh(editor):
    """The same editor, whose files are closed afterwards."""
    yield editor
    for name in list(editor.versions):
        editor.close(name)

"""Speaks the Language Server Protocol: handles an editor's messages, and publishes diagnostics."""

from __future__ import annotations

import asyncio
from bisect import bisect_left
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from rulewright.diagnostics import Span
from rulewright.lsp.assistance import completions, hover_text, symbol_under
from rulewright.lsp.cursor import MARK, Cursor, cursor_at
from rulewright.lsp.editor_diagnostics import EditorDiagnostic, Extent, extent_of
from rulewright.lsp.fixes import fixes_in_file
from rulewright.lsp.full_check import check_fully
from rulewright.lsp.incremental_check import CachedDiagnostics, cache_by_entry, check_incrementally
from rulewright.lsp.symbols import Symbol
from rulewright.lsp.workspace import Workspace
from rulewright.packs.loader import real_path

# Seconds. Edits that are already on their way share one incremental check, and a pause starts a full one.
_INCREMENTAL_DELAY = 0.005
_FULL_CHECK_DELAY = 0.3
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_ICONS = {
    "key": lsp.CompletionItemKind.Property,
    "entry": lsp.CompletionItemKind.Constant,
    "field": lsp.CompletionItemKind.Field,
    "local": lsp.CompletionItemKind.Variable,
    "function": lsp.CompletionItemKind.Function,
    "word": lsp.CompletionItemKind.Keyword,
}
PositionParams = lsp.CompletionParams | lsp.HoverParams | lsp.DefinitionParams


def _path(uri: str) -> Path | None:
    return real_path(path) if (path := to_fs_path(uri)) else None


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls applies a partial change by lines that also end at U+2028, unlike an editor's.
        super().__init__("rulewright", version("rulewright"), lsp.TextDocumentSyncKind.Full)
        self.documents = Workspace()
        self._uris: dict[Path, str] = {}
        self._cached: dict[Path, CachedDiagnostics] = {}
        # The diagnostics that the editor shows, with the text that they are about.
        self._marked: dict[Path, tuple[str | None, list[EditorDiagnostic]]] = {}
        self._edited: set[Path] = set()
        self._checking: asyncio.Task[None] | None = None

    def update_document(self, uri: str, is_open: bool = True) -> None:
        """Notes the text that the editor now holds, or that it has closed the file."""
        if (path := _path(uri)) is None:
            return
        if is_open:
            self._uris[path], self.documents.unsaved[path] = uri, self.workspace.get_text_document(uri).source
            self._edited.add(path)
        else:
            self.documents.unsaved.pop(path, None)
            self._cached.pop(path, None)
        self.check_again()

    def find_packs(self) -> None:
        uris = [folder.uri for folder in self.workspace.folders.values()] or [self.workspace.root_uri]
        self.documents.find_packs(path for uri in uris if uri and (path := _path(uri)))

    def check_again(self) -> None:
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check())
        self._checking.add_done_callback(self._checked)

    def _checked(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Error, f"rulewright: {error}"))

    async def _check(self) -> None:
        documents = self.documents
        await asyncio.sleep(_INCREMENTAL_DELAY)
        while self._edited:
            path = self._edited.pop()
            if path in documents.unsaved and documents.is_rulewright_file(path):
                self._publish(path, check_incrementally(documents, path, self._cached.get(path, {})))
        await asyncio.sleep(_FULL_CHECK_DELAY)
        paths = [path for path in documents.unsaved if documents.is_rulewright_file(path)]
        found = await check_fully(documents, paths) if paths else {}
        for path in paths:
            if (file := documents.file(path)).root:
                self._cached[path] = cache_by_entry(file, found.get(path, []))
        for path in {*paths, *found, *self._marked}:
            self._publish(path, found.get(path, []))

    def _publish(self, path: Path, findings: list[EditorDiagnostic]) -> None:
        self._marked.pop(path, None)
        if findings:
            self._marked[path] = self.documents.unsaved.get(path), findings
        diagnostics = [self._diagnostic(path, each) for each in findings]
        document_version = self.workspace.get_text_document(self._uri(path)).version
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(self._uri(path), diagnostics, document_version)
        )

    def _diagnostic(self, path: Path, found: EditorDiagnostic) -> lsp.Diagnostic:
        message, severity = f"{found.message}\nhelp: {found.help}", _SEVERITIES[found.severity]
        return lsp.Diagnostic(self._range(path, found.extent), message, severity, found.code, source=self.name)

    def code_actions(self, uri: str, lines: lsp.Range) -> Iterator[lsp.CodeAction]:
        """Yields the fixes for the diagnostics on some lines, unless the text has changed since it was checked."""
        path = _path(uri)
        if path is None or path not in self._marked or self._marked[path][0] != self.documents.unsaved.get(path):
            return
        file = self.documents.file(path)
        for found in self._marked[path][1]:
            if found.extent.line <= lines.end.line and lines.start.line <= found.extent.end_line:
                for fix in fixes_in_file(found, file):
                    edit = lsp.TextEdit(self._range(path, extent_of(Span(file.source, fix.start, fix.end))), fix.text)
                    yield lsp.CodeAction(
                        fix.title,
                        lsp.CodeActionKind.QuickFix,
                        [self._diagnostic(path, found)],
                        is_preferred=True,
                        edit=lsp.WorkspaceEdit({uri: [edit]}),
                    )

    def _uri(self, path: Path) -> str:
        """Returns a file's URI as the editor spells it, which may be through a link."""
        return self._uris.get(path) or path.as_uri()

    def _units(self, path: Path, line: int, text: str) -> int:
        # Some editors send the byte-order mark, which reading drops.
        marked = line == 0 and self.documents.unsaved.get(path, "").startswith("\ufeff")
        return int(self.workspace.position_codec.client_num_units("\ufeff" * marked + text.replace(MARK, "")))

    def _range(self, path: Path, extent: Extent) -> lsp.Range:
        ends = ((extent.line, extent.before), (extent.end_line, extent.before_end))
        return lsp.Range(*(lsp.Position(line, self._units(path, line, text)) for line, text in ends))

    def cursor_and_range(self, params: PositionParams) -> tuple[Cursor, lsp.Range] | None:
        """Returns the cursor, and the range of the word at it."""
        path, line = _path(params.text_document.uri), params.position.line
        if path is None or path not in self.documents.unsaved or not self.documents.is_rulewright_file(path):
            return None
        source = self.documents.file(path).source
        if line >= len(source.line_starts):
            return None
        text, wanted = source.line_text(line + 1), params.position.character
        column = bisect_left(range(len(text)), wanted, key=lambda at: self._units(path, line, text[:at]))
        if (cursor := cursor_at(self.documents, path, line, column)) is None:
            return None
        before = text[: cursor.column]
        return cursor, self._range(path, Extent(line, before, line, before + cursor.word))

    def symbol(self, params: PositionParams) -> tuple[Symbol, lsp.Range] | None:
        found = self.cursor_and_range(params)
        symbol = found and symbol_under(found[0])
        return (symbol, found[1]) if found and symbol else None

    def location(self, symbol: Symbol) -> lsp.Location | None:
        if symbol.span is None:
            return None
        path = real_path(symbol.span.source.path)
        return lsp.Location(self._uri(path), self._range(path, extent_of(symbol.span)))


async def _watch_files(server: Server, params: lsp.InitializedParams) -> None:
    """Asks the editor to report changes on disk, such as those of a `git pull`. It reports none unasked."""
    workspace = server.client_capabilities.workspace
    if not (workspace and (watching := workspace.did_change_watched_files) and watching.dynamic_registration):
        return
    watchers = [
        lsp.FileSystemWatcher("**/*.{yaml,yml,po,lock}"),
        # Pictures come and go too, and a moved folder is reported without its files.
        lsp.FileSystemWatcher("**/*", lsp.WatchKind.Create | lsp.WatchKind.Delete),
    ]
    options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
    registration = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
    await server.client_register_capability_async(lsp.RegistrationParams([registration]))


def _opened(server: Server, params: lsp.DidOpenTextDocumentParams) -> None:
    server.update_document(params.text_document.uri)
    server.find_packs()


def _changed(server: Server, params: lsp.DidChangeTextDocumentParams) -> None:
    server.update_document(params.text_document.uri)


def _closed(server: Server, params: lsp.DidCloseTextDocumentParams) -> None:
    server.update_document(params.text_document.uri, is_open=False)


def _disk_changed(server: Server, params: object) -> None:
    server.find_packs()
    server.check_again()


def _complete(server: Server, params: lsp.CompletionParams) -> lsp.CompletionList | None:
    if (found := server.cursor_and_range(params)) is None:
        return None
    cursor, word = found
    items = [
        lsp.CompletionItem(
            symbol.name,
            kind=_ICONS[symbol.sort],
            detail=symbol.detail or None,
            documentation=symbol.text or None,
            sort_text=f"{rank:05}",
            text_edit=lsp.TextEdit(word, symbol.name),
        )
        for rank, symbol in enumerate(completions(cursor))
    ]
    return lsp.CompletionList(items=items, is_incomplete=cursor.loader.partial)


def _hover(server: Server, params: lsp.HoverParams) -> lsp.Hover | None:
    found = server.symbol(params)
    if found is None or not (said := hover_text(found[0])):
        return None
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, said), found[1])


def _definition(server: Server, params: lsp.DefinitionParams) -> lsp.Location | None:
    found = server.symbol(params)
    return server.location(found[0]) if found else None


def _code_actions(server: Server, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    return list(server.code_actions(params.text_document.uri, params.range))


def serve() -> None:
    """Answers on standard input and output until the editor leaves."""
    server = Server()
    server.feature(lsp.INITIALIZED)(_watch_files)
    server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)(_disk_changed)
    server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)(_disk_changed)
    server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))(_complete)
    server.feature(lsp.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(lsp.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))(_code_actions)
    server.start_io()

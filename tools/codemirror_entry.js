// The parts of CodeMirror that the studio uses. Building the site bundles them as vendor/codemirror.js.

export { autocompletion } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
export { yaml } from "@codemirror/lang-yaml";
export { bracketMatching, HighlightStyle, indentService, syntaxHighlighting, syntaxTree } from "@codemirror/language";
export { lintKeymap, setDiagnostics } from "@codemirror/lint";
export { search, searchKeymap } from "@codemirror/search";
export { Prec, Transaction } from "@codemirror/state";
export { Decoration, EditorView, hoverTooltip, keymap, lineNumbers, ViewPlugin } from "@codemirror/view";
export { tags } from "@lezer/highlight";

// CodeMirror, with the engine's diagnostics, completion and hover help. Tab is left to move the focus.

import { el } from "../static/dom.js";
import * as cm from "../vendor/codemirror.js";
import { colours, theme } from "./editor_colours.js";
import { project } from "./project.js";
import { difference, offsetAt, toPoints, toUnits } from "./text_offsets.js";
import { withCode } from "./widgets.js";

/** @import {Editor, EditorOptions, Place} from "./code_editor.js" */
/** @import {Fix, Problem} from "./problems.js" */

/**
 * @param {EditorOptions} options
 * @returns {Editor}
 */
export function richEditor({ label, value, onInput, place }) {
  const element = el("div");
  // In a shadow root CodeMirror adopts a style sheet. Elsewhere it adds a <style>, which the page's policy forbids.
  const root = element.attachShadow({ mode: "open" });
  const isYaml = "file" in place && /\.ya?ml$/i.test(place.file);
  const isPlain = "file" in place && !isYaml;
  const view = new cm.EditorView({
    root,
    parent: root,
    doc: value,
    extensions: [
      theme,
      cm.EditorView.editable.of(!project.readOnly),
      cm.EditorView.domEventHandlers({ beforeinput: insertLines }),
      cm.history(),
      cm.bracketMatching(),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      cm.Prec.high(cm.indentService.of((context, at) => indentAfter(context.lineAt(at, -1).text))),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap, ...cm.lintKeymap]),
      "file" in place ? [cm.lineNumbers(), cm.search({ top: true })] : [],
      isPlain ? [] : [colours(isYaml), completion(place), hoverHelp(place)],
      cm.EditorView.updateListener.of((update) => {
        const typed = update.transactions.some((each) => each.docChanged && !each.annotation(cm.Transaction.remote));
        if (typed) onInput(update.state.doc.toString());
      }),
    ],
  });
  // The page sees only the shadow's host, so it cannot tell that Ctrl+Z was pressed in a text field.
  element.addEventListener("keydown", (event) => /^[yz]$/i.test(event.key) && event.stopPropagation());

  const underline = () => {
    const found = diagnostics(place, view.state.doc.toString());
    if (found) view.dispatch(cm.setDiagnostics(view.state, found));
  };
  project.addEventListener("problems", underline);
  underline();

  return {
    element,
    setValue(text) {
      const before = view.state.doc.toString();
      if (text === before) return;
      const annotations = [cm.Transaction.remote.of(true), cm.Transaction.addToHistory.of(false)];
      view.dispatch({ changes: difference(before, text), annotations });
      // A form may get its new text after the problems with it have come.
      if (!("file" in place)) underline();
    },
    focus(offset) {
      if (offset !== undefined) {
        const anchor = Math.min(offset, view.state.doc.length);
        view.dispatch({ selection: { anchor }, effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }) });
      }
      view.focus();
    },
    destroy() {
      project.removeEventListener("problems", underline);
      view.destroy();
    },
  };
}

/**
 * Inserts a text of several lines, as dictation or a text expander sends it, in one change. Chromium would insert it
 * line by line while CodeMirror redraws in between, and line ends would be lost, even elsewhere in the file.
 * @param {InputEvent} event
 * @param {cm.EditorView} view
 */
function insertLines({ inputType, data, cancelable }, view) {
  if (inputType !== "insertText" || !cancelable || !data || !/[\r\n]/.test(data)) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.paste", scrollIntoView: true });
  return true;
}

/**
 * Gives the indent of a new line: that of the line above, and a level more if that line opens something.
 * @param {string} above
 */
function indentAfter(above) {
  const opens = /(:|: [|>][-+]?|\b(then|do|else))\s*$/.test(above);
  return above.length - above.trimStart().length + (opens ? 2 : 0);
}

/**
 * Gives the project's problems that lie in an editor's text, or null if they are about an older text of the script.
 * @param {Place} place
 * @param {string} text
 */
function diagnostics(place, text) {
  const problems = /** @type {Problem[]} */ (project.problems);
  if ("file" in place) {
    return problems
      .filter((each) => each.own && each.file === place.file)
      .map((each) => {
        const from = offsetAt(text, each.line, each.column);
        return diagnostic(each, text, from, offsetAt(text, each.end_line, each.end_column), each.fixes);
      });
  }
  const name = (/** @type {Partial<Problem>} */ { selection, field }) =>
    JSON.stringify([selection?.scope ?? "", selection?.section, selection?.id, field]);
  const found = [];
  for (const problem of problems) {
    const { script } = problem;
    if (!script || name(problem) !== name(place)) continue;
    if (script.text.trimEnd() !== text.trimEnd()) return null;
    found.push(diagnostic(problem, text, toUnits(text, script.start), toUnits(text, script.end), script.fixes));
  }
  return found;
}

/**
 * @param {Problem} problem
 * @param {string} text What the editor holds. A fix does nothing once that has changed, until the next check.
 * @param {number} from
 * @param {number} to
 * @param {Fix[]} fixes
 */
function diagnostic({ severity, message, help }, text, from, to, fixes) {
  const actions = fixes.map((fix) => ({
    name: fix.title,
    apply(/** @type {cm.EditorView} */ view) {
      if (view.state.doc.toString() !== text) return;
      view.dispatch({ changes: { from: toUnits(text, fix.start), to: toUnits(text, fix.end), insert: fix.text } });
      view.focus();
    },
  }));
  const said = `${message}\n${help}`;
  return { from, to, severity, actions, message: said, renderMessage: () => el("span", {}, withCode(said)) };
}

/**
 * Asks the engine about an offset in the editor's text, which need not have reached its file.
 * @param {string} question
 * @param {Place} place
 * @param {string} text
 * @param {number} offset
 */
function askAt(question, place, text, offset) {
  return project.ask({ do: `editor.${question}`, place, text, offset: toPoints(text, offset) });
}

/** @param {Place} place */
function completion(place) {
  return cm.autocompletion({
    activateOnTypingDelay: 150,
    icons: false,
    override: [
      async (context) => {
        const word = context.matchBefore(/\w+/);
        const from = word?.from ?? context.pos;
        const afterDot = context.state.sliceDoc(from - 1, from) === ".";
        if (!context.explicit && !afterDot && !/^[a-z]/i.test(word?.text ?? "")) return null;
        const reply = await askAt("complete", place, context.state.doc.toString(), context.pos);
        /** @type {{name: string, detail: string, text: string}[]} */
        const found = reply.options ?? [];
        // A word that is already whole needs no list, which would take the Enter that ends its line.
        if (!context.explicit && found.some(({ name }) => name === word?.text)) return null;
        const options = found.map(({ name, detail, text }, rank) => ({
          label: name,
          info: `${detail}\n${text}`.trim() || undefined,
          sortText: String(rank).padStart(5, "0"),
        }));
        const validFor = (/** @type {string} */ typed) =>
          !reply.partial && /^\w*$/.test(typed) && !found.some(({ name }) => name === typed);
        return { from, options, validFor };
      },
    ],
  });
}

/** @param {Place} place */
function hoverHelp(place) {
  return cm.hoverTooltip(async (view, at) => {
    const word = view.state.wordAt(at);
    const reply = word && (await askAt("hover", place, view.state.doc.toString(), at));
    if (!word || !reply?.text) return null;
    return {
      pos: word.from,
      end: word.to,
      create: () => ({ dom: el("div", { class: "cm-help" }, withCode(reply.text)) }),
    };
  });
}

// How CodeMirror looks: the page's own colours, for YAML and for the scripts in it.

import * as cm from "../vendor/codemirror.js";
import { project } from "./project.js";

/**
 * The engine says what the keywords are, and under which keys, or below which parent keys, scripts stand.
 * @typedef {{keywords: string[], keys: string[], parents: string[]}} Language
 */

const COLOURS = {
  comment: "var(--muted)",
  text: "var(--good)",
  number: "var(--warn)",
  call: "var(--accent)",
  keyword: "var(--secret)",
};
// A group is named for its colour. A keyword is any word that the engine lists.
const TOKEN =
  /(?<comment>#.*)|(?<text>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)|(?<number>\b(?:\d|d\d)\w*)|(?<call>\w+(?=\())|\.?[\p{L}\p{N}_]+/gu;

/** @param {string} colour */
const wavy = (colour) => ({ backgroundImage: "none", textDecoration: `underline wavy ${colour}` });
const surface = { background: "var(--surface)", color: "var(--ink)" };
const chosen = { background: "var(--accent)", color: "var(--on-accent)" };
const button = { ...surface, border: "1px solid var(--edge)", borderRadius: "0.4rem", font: "600 0.85rem var(--sans)" };
const help = { padding: "0.4rem 0.6rem", maxWidth: "28rem", whiteSpace: "pre-wrap" };

export const theme = cm.EditorView.theme({
  "&": { ...surface, height: "100%", border: "1px solid var(--edge)", borderRadius: "0.55rem", fontSize: "0.9rem" },
  "&.cm-focused": { outline: "3px solid var(--accent)" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.5", borderRadius: "inherit" },
  ".cm-content": { minHeight: "6em", caretColor: "var(--ink)" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--muted)", border: "none" },
  ".cm-tooltip, .cm-panels": { ...surface, border: "1px solid var(--edge)", fontFamily: "var(--sans)" },
  ".cm-help, .cm-diagnostic, .cm-tooltip.cm-completionInfo": help,
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": chosen,
  ".cm-panel.cm-panel-lint ul [aria-selected], .cm-panel.cm-panel-lint ul:focus [aria-selected]": chosen,
  ".cm-diagnosticAction, .cm-button, .cm-textfield": { ...button, padding: "0.3rem 0.6rem" },
  code: { fontFamily: "var(--mono)", fontWeight: "600" },
  ".cm-panel [name=close]": { color: "var(--ink)" },
  ".cm-searchMatch, &.cm-focused .cm-matchingBracket": { background: "var(--accent-wash)" },
  ".cm-lintRange-error": wavy("var(--bad)"),
  ".cm-lintRange-warning": wavy("var(--warn)"),
  ...Object.fromEntries(
    Object.entries(COLOURS).map(([name, color]) => [`.script-${name}, .script-${name} *`, { color }]),
  ),
  ".script-keyword": { fontWeight: "600" },
});

const yamlColours = cm.syntaxHighlighting(
  cm.HighlightStyle.define([
    { tag: cm.tags.definition(cm.tags.propertyName), color: COLOURS.call, fontWeight: "600" },
    { tag: cm.tags.comment, color: COLOURS.comment },
    { tag: cm.tags.string, color: COLOURS.text },
    { tag: [cm.tags.labelName, cm.tags.typeName], color: COLOURS.keyword },
  ]),
);

/**
 * Colours a YAML file with its scripts, or else one script.
 * @param {boolean} isYaml
 */
export function colours(isYaml) {
  const scripts = cm.ViewPlugin.define(
    (view) => {
      /** @type {Language} */
      let language = { keywords: [], keys: [], parents: [] };
      project.ask({ do: "editor.language", keys: isYaml }).then((reply) => {
        if (reply.error) return;
        language = /** @type {Language} */ (reply);
        view.dispatch({});
      });
      return { marks: () => marks(view, language, isYaml) };
    },
    { provide: (plugin) => cm.EditorView.decorations.of((view) => view.plugin(plugin)?.marks() ?? cm.Decoration.none) },
  );
  return isYaml ? [cm.yaml(), yamlColours, scripts] : [scripts];
}

/**
 * @param {cm.EditorView} view
 * @param {Language} language
 * @param {boolean} isYaml
 */
function marks(view, language, isYaml) {
  const found = [];
  for (const [from, to] of isYaml ? scriptRanges(view, language) : [[0, view.state.doc.length]]) {
    for (const { 0: token, index, groups = {} } of view.state.sliceDoc(from, to).matchAll(TOKEN)) {
      const name = language.keywords.includes(token)
        ? "keyword"
        : Object.keys(groups).find((each) => groups[each] != null);
      if (name)
        found.push(cm.Decoration.mark({ class: `script-${name}` }).range(from + index, from + index + token.length));
    }
  }
  return cm.Decoration.set(found, true);
}

/**
 * Finds the scripts in the part of a YAML file that is on the screen.
 * @param {cm.EditorView} view
 * @param {Language} language
 */
function scriptRanges(view, { keys, parents }) {
  /** @type {number[][]} */
  const ranges = [];
  cm.syntaxTree(view.state).iterate({
    ...view.viewport,
    enter({ name, node, from, to }) {
      if (!["Literal", "QuotedLiteral", "BlockLiteralContent"].includes(name) || node.parent?.name === "Key") return;
      const above = [];
      for (let pair = node.parent; pair; pair = pair.parent) {
        const key = pair.name === "Pair" && pair.getChild("Key");
        if (key) above.push(view.state.sliceDoc(key.from, key.to));
      }
      // A patch may put a script one key further down, as in `effect: {append: …}`.
      const [own, parent] = above;
      const isScript =
        keys.includes(own) || parents.includes(parent) || (above.includes("patch") && keys.includes(parent));
      const quote = Number(name === "QuotedLiteral");
      if (isScript) ranges.push([from + quote, to - quote]);
    },
  });
  return ranges;
}

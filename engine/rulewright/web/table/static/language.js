// The page's own labels in its reader's language, and the menu that chooses one.

import { el } from "../static/dom.js";

const A_YEAR = 365 * 24 * 60 * 60; // seconds

/**
 * The server writes this into the page. The studio's frame has none, and so is in English.
 * @type {{labels?: Record<string, string>, languages?: string[]}}
 */
const { labels = {}, languages = [] } = JSON.parse(document.getElementById("translations")?.textContent || "{}");

/**
 * Translates a whole sentence and fills it in, as in `t("Round {number}", { number })`.
 * The server finds the templates in the source, so each must be a literal in double quotes.
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
export function t(template, values = {}) {
  let isOne = false;
  // A translation may say `{count} [Karte|Karten]`: the first form goes with a 1 in the blank before it.
  return (labels[template] ?? template).replace(/\{\s*(\w+)\s*\}|\[([^[\]]*\|[^[\]]*)\]/g, (whole, name, forms) => {
    if (forms) return forms.split("|").at(isOne ? 0 : -1);
    isOne = values[name] === 1;
    return String(values[name] ?? whole);
  });
}

/**
 * What a language calls itself, or its code if the browser does not know it.
 * @param {string} code
 */
function ownName(code) {
  try {
    return new Intl.DisplayNames([code], { type: "language" }).of(code);
  } catch {
    return code;
  }
}

/** The menu of languages, if there is a choice. A cookie for this seat's address remembers it. */
export function languageMenu() {
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS, which a table at home lacks.
    document.cookie = `language=${target.value}; path=${location.pathname}; max-age=${A_YEAR}; samesite=lax`;
    location.reload();
  };
  const options = languages.map((value) =>
    el("option", { value, lang: value, selected: value === document.documentElement.lang }, ownName(value)),
  );
  return languages.length > 1 ? [el("select", { id: "language", "aria-label": t("Language"), onchange }, options)] : [];
}

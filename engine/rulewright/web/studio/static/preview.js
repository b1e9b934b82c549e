// The "Card and book" panel: the selected entry's card, or the whole book, as they would be printed.

import { el, fill } from "../static/dom.js";
import { project } from "./project.js";
import { debounce, download, errorNotice, staleNotice } from "./widgets.js";

/** @typedef {import("./engine.js").Json} Json */
/** @typedef {string | [string, Record<string, string>, ...unknown[]]} TreeNode */

const PAUSE = { card: 300, book: 1000 }; // ms without an edit, after which it is drawn again
const ON_SCREEN = "@media screen { .on-screen { display: none; } .cards { margin: 1rem auto; } }";

/** @param {HTMLElement} element */
export function mount(element) {
  const what = el(
    "select",
    { "aria-label": "Show" },
    el("option", { value: "card" }, "Card"),
    el("option", { value: "book" }, "Book"),
  );
  const gm = el("input", { type: "checkbox" });
  const notices = el("div", { role: "status" });
  // No script runs in the frame. It shares the page's origin so that the page can fill it, scroll it and print it.
  const frame = el("iframe", { class: "preview-frame", title: "Preview", sandbox: "allow-same-origin allow-modals" });
  const save = () => download(`${page.title}${gm.checked ? " (GM)" : ""}.html`, page.html);
  const buttons = [
    el("button", { type: "button", class: "quiet", onclick: save }, "Download"),
    el("button", { type: "button", class: "quiet", onclick: () => frame.contentWindow?.print() }, "Print"),
  ];
  const controls = el("div", { class: "preview-controls" }, what, el("label", {}, gm, "GM's copy"), buttons);
  /** @type {Json} */
  let page = {};
  let latest = 0;
  /** What the frame shows, and where it was last scrolled to. It loses its own place while it is hidden. */
  const place = { shown: "", anchor: "", top: 0 };

  async function refresh() {
    if (element.hidden || !project.files.size) return;
    const mine = ++latest;
    const reply = await project.ask({
      do: `preview.${what.value}`,
      selection: project.selection ?? {},
      gm: gm.checked,
    });
    if (mine !== latest) return;
    const empty = reply.empty && el("p", { class: "muted" }, reply.empty);
    fill(notices, staleNotice(reply), reply.error ? errorNotice(reply) : empty);
    frame.classList.toggle("empty", !reply.html);
    for (const button of buttons) button.disabled = !reply.html;
    const isSame = reply.html === page.html;
    page = reply;
    if (!isSame) paint(frame, page);
    if (page.html) scroll();
  }

  function scroll() {
    if (place.shown !== what.value) Object.assign(place, { shown: what.value, anchor: "", top: 0 });
    const entry = page.anchor !== place.anchor && frame.contentDocument?.getElementById(page.anchor ?? "");
    place.anchor = page.anchor;
    if (entry) scrollToNode(frame, entry);
    else frame.contentWindow?.scrollTo(0, place.top);
  }

  frame.addEventListener("load", () => {
    frame.contentDocument?.addEventListener("click", (/** @type {MouseEvent} */ event) => followLink(frame, event));
    frame.contentDocument?.addEventListener("scroll", () => {
      if (!element.hidden && page.html) place.top = frame.contentWindow?.scrollY ?? 0;
    });
    paint(frame, page);
  });
  element.append(el("div", { class: "preview" }, controls, notices, frame));
  const soon = { card: debounce(refresh, PAUSE.card), book: debounce(refresh, PAUSE.book) };
  controls.addEventListener("change", refresh);
  project.addEventListener("change", () => (what.value === "book" ? soon.book() : soon.card()));
  project.addEventListener("select", refresh);
  project.addEventListener("open", refresh);
  element.addEventListener("show", refresh);
  refresh();
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {Json} page
 */
function paint(frame, { style = "", body = [] }) {
  const inner = frame.contentDocument;
  if (!inner?.defaultView) return;
  const sheet = new inner.defaultView.CSSStyleSheet();
  sheet.replaceSync(style + ON_SCREEN);
  inner.adoptedStyleSheets = [sheet];
  inner.documentElement.lang = "en";
  fill(inner.body, body.map(build));
}

/**
 * @param {TreeNode} node
 * @returns {Node | string}
 */
function build(node) {
  if (typeof node === "string") return node;
  const [tag, attributes, ...children] = node;
  return el(tag, attributes, /** @type {TreeNode[]} */ (children).map(build));
}

/**
 * Keeps the frame on the book: a link within it scrolls, and any other opens in a new tab.
 * @param {HTMLIFrameElement} frame
 * @param {MouseEvent} event
 */
function followLink(frame, event) {
  const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!href) return;
  event.preventDefault();
  const target = href.startsWith("#") && frame.contentDocument?.getElementById(href.slice(1));
  if (target) scrollToNode(frame, target);
  else if (/^https?:/i.test(href)) open(href, "_blank", "noreferrer");
}

/**
 * Scrolls the frame alone; `scrollIntoView` would move the page around it too.
 * @param {HTMLIFrameElement} frame
 * @param {Element} node
 */
function scrollToNode(frame, node) {
  frame.contentWindow?.scrollBy(0, node.getBoundingClientRect().top - 12);
}

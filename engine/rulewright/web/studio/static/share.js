// Shares the open pack: as a link that holds it, or as a zip.

import { el, fill } from "../static/dom.js";
import { onFolder } from "./engine.js";
import { fragmentOf } from "./links.js";
import { project } from "./project.js";
import { dialog, download, toast } from "./widgets.js";
import { zipOf } from "./zip.js";

const CHAT_LENGTH = 2_000; // characters in one Discord message
const MAX_LENGTH = 1_000_000; // Firefox opens no longer address
const ENGINE_WAIT = 20_000; // ms, after which a download goes without its CI files
const ADDRESS_KEY = "rulewright.published-studio";

export function showShare() {
  const link = el("div");
  const outside = el("div");
  const publicAddress = onFolder ? addressField((address) => showLink(link, address)) : null;
  dialog(
    "Share this pack",
    el(
      "div",
      { class: "share" },
      el("h3", {}, "As a link"),
      el("p", {}, "The link holds the whole pack as it is now, GM's notes included. Whoever opens it gets a copy."),
      publicAddress,
      link,
      outside,
      el("h3", {}, "As a zip"),
      el("p", {}, "Keep it as a backup, send it, or put it on GitHub. It has the files that check each change there."),
      el("button", { type: "button", onclick: () => downloadZip() }, "Download zip"),
      " ",
      el("button", { type: "button", class: "quiet", onclick: () => saveZip({}) }, "Only the pack's own files"),
    ),
  );
  showLink(link, onFolder ? rememberedAddress() : location.href);
  if (onFolder) warnOfOutsidePacks(outside);
}

/** @param {HTMLElement} place */
async function warnOfOutsidePacks(place) {
  const { outside } = await project.ask({ do: "sharing.extras" });
  if (!outside?.length) return;
  const text = `This pack needs others that lie outside its folder: ${outside.join(", ")}. The link and the zip do not \
hold them, so send them too.`;
  fill(place, el("p", { class: "notice warn" }, text));
}

/** Downloads the pack with its CI files, or without them if the engine does not answer. */
export async function downloadZip() {
  const late = new Promise((resolve) => setTimeout(resolve, ENGINE_WAIT, {}));
  const isUp = "ready" in document.documentElement.dataset;
  const reply = isUp ? await Promise.race([project.ask({ do: "sharing.extras" }), late]) : {};
  await saveZip(reply.files ?? {});
  if (!reply.files) toast("The zip has all of your files. The engine is not answering, so it has none for GitHub.");
  else if (reply.outside.length) toast(`The zip needs these packs, which lie elsewhere: ${reply.outside.join(", ")}.`);
}

/** @param {Record<string, string>} extras */
async function saveZip(extras) {
  const name =
    project.name
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "")
      .toLowerCase() || "pack";
  const files = new Map([...Object.entries(extras), ...project.files]);
  download(`${name}.zip`, await zipOf([...files].map(([path, content]) => [`${name}/${path}`, content])));
}

/**
 * @param {HTMLElement} place
 * @param {string} address Of the studio that is to open the link.
 */
async function showLink(place, address) {
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    fill(place, address && el("p", { class: "notice warn" }, "An address starts with https://"));
    return;
  }
  const pack = { name: project.name, files: Object.fromEntries(project.files) };
  const url = new URL(await fragmentOf(pack), address);
  const link = url.href;
  if (link.length > MAX_LENGTH) {
    fill(place, el("p", { class: "notice warn" }, "This pack is too large for a link. Send the zip."));
    return;
  }
  const field = el("input", { readonly: true, value: link, "aria-label": "Link" });
  field.addEventListener("focus", () => field.select());
  const status = el("p", { role: "status", class: "muted" });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      fill(status, "Copied.");
    } catch {
      field.focus();
      fill(status, "The browser would not copy it. The link is selected, so copy it yourself.");
    }
  };
  const tooLong = `This link has ${link.length.toLocaleString("en")} characters. Chat apps such as Discord cut off one of \
over ${CHAT_LENGTH.toLocaleString("en")}. Send it by email, or send the zip.`;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  fill(
    place,
    el(
      "div",
      { class: "share-link" },
      field,
      el("button", { type: "button", class: "primary", onclick: copy }, "Copy link"),
    ),
    link.length > CHAT_LENGTH && el("p", { class: "notice warn" }, tooLong),
    isLocal && el("p", { class: "notice warn" }, "This link opens only on this computer. Send other people the zip."),
    status,
  );
}

/**
 * Asks where a published studio is, since nobody else can reach the one on a folder.
 * @param {(address: string) => void} onChange
 */
function addressField(onChange) {
  const input = el("input", { type: "url", value: rememberedAddress(), placeholder: "https://" });
  input.addEventListener("input", () => {
    const address = input.value.trim();
    // A cookie, because the workbench may have another port next time, and other storage is kept by port.
    // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no Cookie Store
    document.cookie = `${ADDRESS_KEY}=${encodeURIComponent(address.split("#")[0])}; path=/; max-age=31536000; samesite=strict`;
    onChange(address);
  });
  const help = "A link needs a studio on the web to open it. If you know of none, send the zip.";
  return el("label", {}, "Address of a published studio", input, el("span", { class: "muted" }, help));
}

function rememberedAddress() {
  return new URLSearchParams(document.cookie.replaceAll("; ", "&")).get(ADDRESS_KEY) ?? "";
}

// Writes a pack into the fragment of a link, and reads it back. A browser never sends a fragment to a server.

import { fromBase64, toBase64 } from "./bytes.js";

/** @typedef {import("./engine.js").Content} Content */
/** @typedef {{name: string, files: Record<string, Content>}} SharedPack */

export const PREFIX = "#pack=";
const VERSION = 1;
/** Bytes, once inflated. The engine takes no more than 16 MB of files. */
export const MAX_INFLATED = 24_000_000;
const CUT_OFF =
  "This link is cut off or damaged. Chat apps often shorten a long link. Ask for it again, or for the pack's zip.";

/**
 * Returns `#pack=VERSION.DATA`. The data is JSON, deflated with a checksum, in base64url.
 * @param {SharedPack} pack
 */
export async function fragmentOf(pack) {
  const deflated = new Blob([JSON.stringify(pack)]).stream().pipeThrough(new CompressionStream("deflate"));
  const data = toBase64(new Uint8Array(await new Response(deflated).arrayBuffer()));
  // The last letter is there because chat apps take a final `-` or `_` for punctuation.
  return `${PREFIX}${VERSION}.${data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}z`;
}

/**
 * Reads a fragment that starts with PREFIX. The paths in it are a stranger's, and have yet to be cleaned.
 * @param {string} fragment
 * @returns {Promise<SharedPack | {error: string}>}
 */
export async function packIn(fragment) {
  // Mail breaks a long link over lines, and a sentence may end right after it.
  const tidy = fragment.slice(PREFIX.length).replace(/%(20|0A|0D|09)|\s/gi, "");
  const [, version, data] = tidy.match(/^(\d+)\.([\w-]*)z/) ?? [];
  if (Number.parseInt(tidy, 10) > VERSION) {
    return { error: "This link was made by a newer studio. Reload the page, or ask for the pack's zip." };
  }
  if (Number(version) !== VERSION) return { error: CUT_OFF };
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MAX_INFLATED) controller.error(new RangeError());
      else controller.enqueue(chunk);
    },
  });
  try {
    const deflated = new Blob([fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const { name, files } = await new Response(inflated).json();
    return typeof files === "object" ? { name: String(name), files } : { error: CUT_OFF };
  } catch {
    return { error: size > MAX_INFLATED ? "This link holds far more than a pack can, so it was not opened." : CUT_OFF };
  }
}

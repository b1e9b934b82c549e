// Writes a zip without compression. It needs neither the engine nor a library, so that work can always be saved.

import { fromBase64 } from "./bytes.js";

const UTF8_NAMES = 0x800;
const CRC_TABLE = Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/**
 * @param {Iterable<[string, import("./engine.js").Content]>} files
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function zipOf(files) {
  const encoder = new TextEncoder();
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const members = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of files) {
    const name = encoder.encode(path);
    const data = typeof content === "string" ? encoder.encode(content) : fromBase64(content.base64);
    const crc = ~data.reduce((sum, byte) => CRC_TABLE[(sum ^ byte) & 0xff] ^ (sum >>> 8), -1);
    const shared = [20, UTF8_NAMES, 0, time, date, ...halves(crc, data.length, data.length), name.length, 0];
    const member = new Blob([words(...halves(0x04034b50), ...shared), name, data]);
    directory.push(new Blob([words(...halves(0x02014b50), 20, ...shared, 0, 0, 0, ...halves(0, offset)), name]));
    members.push(member);
    offset += member.size;
  }
  const listing = new Blob(directory);
  const end = words(...halves(0x06054b50), 0, 0, members.length, members.length, ...halves(listing.size, offset), 0);
  return new Uint8Array(await new Blob([...members, listing, end]).arrayBuffer());
}

/**
 * Splits 32-bit numbers into 16-bit ones, the low half first.
 * @param {number[]} numbers
 */
function halves(...numbers) {
  return numbers.flatMap((number) => [number & 0xffff, number >>> 16]);
}

/**
 * Writes 16-bit numbers, the low byte first.
 * @param {number[]} numbers
 */
function words(...numbers) {
  return new Uint8Array(numbers.flatMap((number) => [number & 0xff, number >>> 8]));
}

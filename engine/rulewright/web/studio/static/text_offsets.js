// Python counts a text's code points, and JavaScript its UTF-16 units. An emoji is one of those, and two of these.

/**
 * Gives the UTF-16 offset that lies a number of code points after `from`.
 * @param {string} text
 * @param {number} points
 */
export function toUnits(text, points, from = 0) {
  let at = from;
  for (let left = points; left > 0 && at < text.length; left--) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return at;
}

/**
 * @param {string} text
 * @param {number} units
 */
export function toPoints(text, units) {
  return [...text.slice(0, units)].length;
}

/**
 * Gives the UTF-16 offset of a line and a column, which count from 1 as the engine's do.
 * @param {string} text
 * @param {number} line
 */
export function offsetAt(text, line, column = 1) {
  const lines = text.split("\n", line);
  const last = lines.pop() ?? "";
  return lines.reduce((sum, each) => sum + each.length + 1, 0) + toUnits(last, column - 1);
}

/**
 * Gives the one change that turns a text into another and leaves their shared start and end alone.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const most = Math.min(before.length, after.length);
  let from = 0;
  let kept = 0;
  while (from < most && before[from] === after[from]) from++;
  while (kept < most - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

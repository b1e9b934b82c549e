// Finds the entry or the field that a problem belongs to.

/**
 * @param {{file: string, line: number, column: number}} problem
 * @param {{file: string, start: number[], end: number[]}} place Its `start` and `end` are a line and a column.
 */
export function liesIn({ file, line, column }, { file: placeFile, start, end }) {
  const past = (/** @type {number[]} */ point) => line - point[0] || column - point[1];
  // A value that ends with its line may be said to end where the next begins.
  return file === placeFile && past(start) >= 0 && (past(end) < 0 || (past(end) === 0 && end[1] > 1));
}

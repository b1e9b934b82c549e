// Converts between a file's bytes and the form in which the engine takes them.

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** @param {Blob} file */
export async function contentOf(file) {
  return { base64: toBase64(new Uint8Array(await file.arrayBuffer())) };
}

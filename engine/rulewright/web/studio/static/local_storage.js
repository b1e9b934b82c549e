// The browser's synchronous storage, which may be full or blocked. Values are JSON.

const PREFIX = "rulewright:";

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * Returns a stored value, or null.
 * @param {string} key
 * @param {Area} area
 * @returns {any}
 */
export function recall(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Stores a value, or removes it if it is null. Returns whether that worked.
 * @param {string} key
 * @param {unknown} value
 * @param {Area} area
 */
export function remember(key, value, area = "localStorage") {
  try {
    if (value == null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Returns the keys in localStorage that start with some text.
 * @param {string} start
 */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Returns a value that each tab keeps for itself. A new tab starts with the one that any tab stored last.
 * @param {string} key
 */
export function recallForTab(key) {
  return recall(key, "sessionStorage") ?? recall(key);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function rememberForTab(key, value) {
  remember(key, value, "sessionStorage");
  remember(key, value);
}

/** Returns an id that nothing else has. `crypto.randomUUID` is missing on a page served by plain HTTP. */
export function uniqueId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

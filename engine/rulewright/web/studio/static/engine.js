// The page's way to the engine: a local server on a folder, or web workers in the static site.

import * as server from "./engine_server.js";
import * as workers from "./engine_workers.js";

/** @typedef {Record<string, any>} Json */
/** @typedef {string | {base64: string}} Content */
/** @typedef {{message: string, fraction: number}} Loading How far the start has come, from 0 to 1. */
/** @typedef {{result: Promise<Json>, stop: () => void}} Job */

/** True behind `rulewright workbench`, where the files are those of a real folder. */
export const onFolder = document.documentElement.dataset.place === "folder";
const transport = onFolder ? server : workers;

/**
 * Starts the engine. Gives `{}` once it answers, or `{error}` if it cannot start.
 * @param {(loading: Loading) => void} [onProgress]
 * @returns {Promise<Json>}
 */
export function connect(onProgress = () => {}) {
  return onFolder ? Promise.resolve({}) : workers.connect(onProgress);
}

/**
 * Answers a request. It never rejects: a failure is `{error}`.
 * @param {Json} request
 * @returns {Promise<Json>}
 */
export function ask(request) {
  return transport.ask(request);
}

/**
 * Runs a long request apart from the others. After `stop`, the result is `{stopped: true}`.
 * @param {Json} request
 * @param {(progress: Json) => void} [onProgress]
 * @returns {Job}
 */
export function job(request, onProgress = () => {}) {
  return transport.job(request, onProgress);
}

/**
 * Copies files to the workers; null deletes one. `replaceAll` starts a new project that has only these files.
 * @param {string} packPath
 * @param {Record<string, Content | null>} files
 * @param {boolean} [replaceAll]
 */
export function mirror(packPath, files, replaceAll = false) {
  if (!onFolder) workers.mirror(packPath, files, replaceAll);
}

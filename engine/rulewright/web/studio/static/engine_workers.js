// Runs the engine in web workers: one for ordinary requests, and one for each long job.

/** @import {Content, Job, Json, Loading} from "./engine.js" */

const CRASHED = { error: "The engine stopped, and has been started again. Your work is safe.", crashed: true };
// An ordinary request takes a fraction of a second, so one that takes this long is taken to hang.
const LONGEST_REQUEST_MS = 60_000;
const MOST_SPARES = 2; // an edit starts a full check and the open tool's job

/** What every new worker is sent first. */
const mirrored = { packPath: ".", files: /** @type {Map<string, Content>} */ (new Map()) };
/** @type {Set<EngineWorker>} */
const running = new Set();
/** @type {EngineWorker | undefined} */
let main;
/** @type {EngineWorker[]} Workers whose jobs have ended, kept for the next. */
let spares = [];

class EngineWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {{resolve: (reply: Json) => void, onProgress?: (progress: Json) => void}[]} In the order of their replies. */
  #waiting = [];
  #timeLimit;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #started = false;

  /** @param {{timeLimit?: number, onLoading?: (loading: Loading) => void}} options */
  constructor({ timeLimit, onLoading }) {
    this.#timeLimit = timeLimit;
    running.add(this);
    /** @type {Promise<Json>} */
    this.ready = new Promise((resolve) => this.#waiting.push({ resolve }));
    this.#worker.onerror = (event) => this.#fail(event.message);
    this.#worker.onmessage = ({ data }) => {
      if (data.loading) onLoading?.(data.loading);
      // A browser that kills a worker sends no event, but it does release the worker's lock.
      else if (data.lock) navigator.locks.request(data.lock, () => this.#fail());
      else if (data.failure) this.#fail(data.failure);
      else if (data.progress) this.#waiting[0]?.onProgress?.(JSON.parse(data.progress));
      else this.#receive(JSON.parse(data.reply));
    };
    this.send({ packPath: mirrored.packPath, files: Object.fromEntries(mirrored.files), replaceAll: true });
  }

  /** @param {Json} change */
  send(change) {
    this.#worker.postMessage({ mirror: JSON.stringify(change) });
  }

  /**
   * @param {Json} request
   * @param {(progress: Json) => void} [onProgress]
   * @returns {Promise<Json>}
   */
  ask(request, onProgress) {
    return new Promise((resolve) => {
      this.#worker.postMessage({ request: JSON.stringify(request) });
      if (this.#waiting.push({ resolve, onProgress }) === 1) this.#resetTimer();
    });
  }

  /** @param {Json} reply What the requests that still wait are given. */
  end(reply) {
    running.delete(this);
    clearTimeout(this.#timer);
    this.#worker.terminate();
    for (const { resolve } of this.#waiting.splice(0)) resolve(reply);
  }

  /** @param {Json} reply */
  #receive(reply) {
    this.#started = true;
    this.#waiting.shift()?.resolve(reply);
    this.#resetTimer();
  }

  #resetTimer() {
    clearTimeout(this.#timer);
    if (this.#timeLimit && this.#waiting.length) this.#timer = setTimeout(() => this.#fail(), this.#timeLimit);
  }

  /** @param {string} [reason] */
  #fail(reason = "a part of it did not load") {
    const error = `The engine could not start (${reason}). Check your connection, and reload the page.`;
    this.end(this.#started ? CRASHED : { error });
  }
}

/** @param {(loading: Loading) => void} [onLoading] */
function mainWorker(onLoading) {
  if (!main || !running.has(main)) main = new EngineWorker({ timeLimit: LONGEST_REQUEST_MS, onLoading });
  return main;
}

/** @param {(loading: Loading) => void} onProgress */
export async function connect(onProgress) {
  const reply = await mainWorker(onProgress).ready;
  // This comes second, so that the offline copy is made from the browser's cache and nothing is downloaded twice.
  if (!reply.error) navigator.serviceWorker?.register("service_worker.js").catch(console.warn);
  return reply;
}

/** @param {Json} request */
export async function ask(request) {
  const reply = await mainWorker().ask(request);
  // No request writes a file, so it is safe to repeat one that a crash cut short.
  return reply === CRASHED ? mainWorker().ask(request) : reply;
}

/**
 * @param {Json} request
 * @param {(progress: Json) => void} onProgress
 * @returns {Job}
 */
export function job(request, onProgress) {
  spares = spares.filter((spare) => running.has(spare));
  const worker = spares.pop() ?? new EngineWorker({});
  let finished = false;
  const result = worker.ask(request, onProgress).then((reply) => {
    finished = true;
    if (running.has(worker) && spares.push(worker) > MOST_SPARES) spares.shift()?.end({});
    return reply;
  });
  return { result, stop: () => void (finished || worker.end({ stopped: true })) };
}

/**
 * @param {string} packPath
 * @param {Record<string, Content | null>} files
 * @param {boolean} replaceAll
 */
export function mirror(packPath, files, replaceAll) {
  mirrored.packPath = packPath;
  if (replaceAll) mirrored.files.clear();
  for (const [path, content] of Object.entries(files)) {
    if (content === null) mirrored.files.delete(path);
    else mirrored.files.set(path, content);
  }
  for (const worker of running) worker.send({ packPath, files, replaceAll });
}

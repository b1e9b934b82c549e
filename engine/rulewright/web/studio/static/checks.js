// Keeps `project.problems` up to date: a quick check of each edit, and a full one when typing pauses.
// At most one of each runs at a time, and an answer is dropped if the files have changed since it was asked for.

import { project } from "./project.js";

// Milliseconds without an edit before the full check, which also plays the pack's tests.
const PAUSE = 800;

/** @param {(error: string | null) => void} onAnswer Called after each check, with the reason if it could not be run. */
export function keepChecking(onAnswer) {
  /** @type {Set<string>} */
  const edited = new Set();
  let version = 0;
  let fullyChecked = -1;
  let timer = 0;

  /** @param {Record<string, any>} reply */
  function publish(reply) {
    project.problems = reply.problems ?? [];
    onAnswer(reply.error ?? null);
  }

  const checkEdits = oneAtATime(async () => {
    const [asked, paths] = [version, [...edited]];
    if (!paths.length) return;
    edited.clear();
    const reply = await project.ask({ do: "editor.check", paths });
    if (asked === version && asked !== fullyChecked && !reply.error) publish(reply);
  });

  const checkAll = oneAtATime(async () => {
    const asked = version;
    if (timer || !project.files.size) return;
    const reply = await project.job({ do: "editor.check" }).result;
    if (asked !== version) return;
    if (reply.stopped) return checkAllLater(PAUSE);
    fullyChecked = asked;
    if (reply.checked) project.ask({ do: "editor.remember", checked: reply.checked });
    publish(reply);
  });

  /** @param {number} delay */
  function checkAllLater(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = 0;
      checkAll();
    }, delay);
  }

  project.addEventListener("change", (event) => {
    version++;
    for (const path of /** @type {CustomEvent} */ (event).detail.paths) edited.add(path);
    checkEdits();
    checkAllLater(PAUSE);
  });

  function start() {
    version++;
    edited.clear();
    checkAllLater(0);
  }
  project.addEventListener("open", start);
  start();
}

/**
 * Gives a function that starts some work. Calls that come while it runs start it once more, afterwards.
 * @param {() => Promise<void>} work
 */
function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

// Keeps a project's files in the folder that `rulewright workbench` serves.

import { ask } from "./engine.js";

const POLL_MS = 1000;

/** @returns {Promise<import("./working_copy.js").Store>} */
export async function openFolder() {
  const about = await answer({ do: "files.about" });
  /** @type {Record<string, string>} */
  let stamps = {};
  return {
    id: about.location,
    name: about.name || about.location,
    packPath: about.pack_path,
    readOnly: about.read_only,
    async read(known) {
      const { files, required, skipped } = await answer({ do: "files.read", known });
      const requiredChanged = Object.keys(required).some((path) => path in stamps && stamps[path] !== required[path]);
      stamps = required;
      return { files, requiredChanged, skipped };
    },
    write: (files) => answer({ do: "files.write", files }),
    watch(onChange) {
      const timer = setInterval(() => document.hidden || onChange(), POLL_MS);
      return () => clearInterval(timer);
    },
  };
}

/** @param {Record<string, unknown>} request */
async function answer(request) {
  const reply = await ask(request);
  if (reply.error) throw new Error(reply.error);
  return reply;
}

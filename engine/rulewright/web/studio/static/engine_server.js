// Reaches the engine over HTTP, behind `rulewright workbench`.

/** @import {Job, Json} from "./engine.js" */

const UNREACHABLE = {
  error: "The workbench does not answer. Start `rulewright workbench` again, and open the address that it prints.",
  unreachable: true,
};

/**
 * @param {string} url
 * @param {Json} request
 * @param {AbortSignal} [signal]
 */
function post(url, request, signal) {
  const headers = { "content-type": "application/json" };
  return fetch(url, { method: "POST", headers, body: JSON.stringify(request), signal });
}

/** @param {Response} response */
async function refusal(response) {
  const { error } = await response.json().catch(() => ({}));
  return { error: error ?? `The workbench refused that (${response.status} ${response.statusText}). Reload the page.` };
}

/**
 * @param {Json} request
 * @returns {Promise<Json>}
 */
export async function ask(request) {
  try {
    const response = await post("ask", request);
    return await (response.ok ? response.json() : refusal(response));
  } catch {
    return UNREACHABLE;
  }
}

/**
 * @param {Json} request
 * @param {(progress: Json) => void} onProgress
 * @returns {Job}
 */
export function job(request, onProgress) {
  const controller = new AbortController();
  async function run() {
    const response = await post("job", request, controller.signal);
    if (!response.ok || !response.body) return refusal(response);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinishedLine = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinishedLine + chunk.value).split("\n");
      unfinishedLine = lines.pop() ?? "";
      for (const message of lines.filter(Boolean).map((line) => JSON.parse(line))) {
        if ("reply" in message) return message.reply;
        onProgress(message.progress);
      }
    }
    return { error: "The work ended without an answer. Try again." };
  }
  const result = run().catch(() => (controller.signal.aborted ? { stopped: true } : UNREACHABLE));
  return { result, stop: () => controller.abort() };
}

// The server renders each part of the page. This asks for one, and puts it in its place.

export const byId = (id) => document.getElementById(id);

/** The body of the server's answer, or null if it has no news. Rejects if the server does not answer. */
export function ask(path, values, method = "POST") {
  // Unlike fetch, this parses HTML with no string passing through the page, which the security policy forbids.
  const request = new XMLHttpRequest();
  const query = new URLSearchParams(values);
  request.open(method, method === "GET" ? `${path}?${query}` : path);
  request.responseType = "document";
  return new Promise((resolve, reject) => {
    request.onloadend = () => {
      if (request.status === 204) resolve(null);
      else if (request.status === 200) resolve(request.response.body);
      else reject(new Error(request.status === 413 ? "That is too long to send." : "The workbench did not answer."));
    };
    request.send(method === "GET" ? null : query);
  });
}

/** Gives `part` the content of `fresh`. What was chosen, open or in focus stays so. */
export function replace(part, fresh) {
  const focused = part.contains(document.activeElement) ? document.activeElement.id : "";
  const open = [...part.querySelectorAll("details[open]")].map((each) => each.id);
  const chosen = part.value;
  part.replaceChildren(...fresh.childNodes);
  if (part.options) part.selectedIndex = Math.max(0, [...part.options].findIndex((each) => each.value === chosen));
  for (const id of open) byId(id)?.setAttribute("open", "");
  byId(focused)?.focus({ preventScroll: true });
}

const latest = new Map();

/** Fills a part with an answer, unless a later one has been asked for meanwhile. Says whether it did. */
export async function show(id, path, values, method) {
  const part = byId(id);
  const asked = ask(path, values, method).catch((error) => {
    const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: error.message });
    return { childNodes: [notice] };
  });
  latest.set(id, asked);
  part.setAttribute("aria-busy", "true");
  const answer = await asked;
  if (latest.get(id) !== asked) return false;
  replace(part, answer);
  part.removeAttribute("aria-busy");
  return true;
}

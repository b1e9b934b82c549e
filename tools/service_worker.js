// Keeps a whole copy of the built site, so that it works offline. `build_site.py` fills in `BUILD`.
//
// A new version is downloaded in the background, and takes over once every tab of the old one has closed. So a page
// never mixes the files of two versions.

/** @type {{version: string, hashes: Record<string, string>}} */
const BUILD = { version: "", hashes: {} };
/** @type {any} TypeScript cannot hold the types of a page and of a service worker at once. */
const worker = self;
// Several sites can share an origin, as on GitHub Pages, and each must leave the others' caches alone.
const PREFIX = `rulewright ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function install() {
  // With the hashes, the install fails and is tried again later if the site changes while it is being copied.
  const files = Object.entries(BUILD.hashes);
  const cache = await caches.open(CACHE);
  await cache.addAll(files.map(([path, integrity]) => new Request(path, { cache: "no-cache", integrity })));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect `index.html` to its folder, and a browser opens no page from a redirected response.
  return kept?.redirected ? new Response(kept.body, kept) : (kept ?? fetch(request));
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(answer(event.request));

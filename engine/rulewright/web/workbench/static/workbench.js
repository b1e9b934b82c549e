// Follows the pack: asks for news again and again, and shows it when there is some.

import "./adding.js";
import { ask, byId, replace } from "./parts.js";
import { refresh } from "./trying.js";

const PAUSE = 500; // milliseconds
// The number of the reading that the page shows, and the search that it was shown for.
let seen = "";
let found = "";
// The number of the last reading in which the pack loaded.
let loaded = "";

async function look() {
  const find = byId("find").value;
  const news = await ask("news", { seen: find === found ? seen : "", find }, "GET");
  if (!news) return;
  for (const fresh of news.children) replace(byId(fresh.id), fresh);
  document.title = `${byId("title").firstChild.textContent.trim()} · Workbench`;
  byId("open-form").disabled = !news.dataset.loaded;
  if (news.dataset.loaded !== loaded) refresh();
  [seen, found, loaded] = [news.dataset.number, find, news.dataset.loaded];
}

for (;;) {
  byId("lost").hidden = await look().then(() => true, () => false);
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
}

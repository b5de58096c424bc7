// What HTTPS adds to a page: the service worker, and on a game's pages a screen that stays awake.

import { stayAwake } from "./stay-awake.js";

const { prefix } = document.querySelector("script[data-prefix]").dataset;
const gamePath = location.pathname.slice(prefix.length).match(/^\/g\/[^/]+/)?.[0];
const game = gamePath && prefix + gamePath;
const workers = navigator.serviceWorker;

async function precache() {
  (await workers.ready).active.postMessage({ game });
}

workers?.register(`${prefix}/service-worker.js`).catch(() => {});
if (game) stayAwake();
if (game && workers) {
  precache();
  addEventListener("online", precache);
  workers.addEventListener("controllerchange", precache);
  for (const changing of document.querySelectorAll("#board, #forms")) {
    new MutationObserver(precache).observe(changing, { childList: true });
  }
}

// What HTTPS adds to a page: the service worker, and on a game's pages a screen that stays awake.

const { prefix } = document.querySelector("script[data-prefix]").dataset;
const gamePath = location.pathname.slice(prefix.length).match(/^\/g\/[^/]+/)?.[0];
const game = gamePath && prefix + gamePath;
const workers = navigator.serviceWorker;
let lock;

async function stayAwake() {
  if (document.hidden || (lock && !(await lock)?.released)) return;
  // A phone that is saving its battery says no. The next touch asks again.
  lock = navigator.wakeLock?.request("screen").catch(() => ({ released: true }));
}

async function precache() {
  (await workers.ready).active.postMessage({ game });
}

workers?.register(`${prefix}/service-worker.js`).catch(() => {});
if (game) {
  stayAwake();
  // The lock ends whenever the page is hidden, and Safari grants it only after a touch.
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, stayAwake);
}
if (game && workers) {
  precache();
  addEventListener("online", precache);
  workers.addEventListener("controllerchange", precache);
  for (const changing of document.querySelectorAll("#board, #forms")) {
    new MutationObserver(precache).observe(changing, { childList: true });
  }
}

// The service worker. Pages come from the network when it answers, and else from the copies kept here.
// Saves never pass through it: outbox.js holds those. /service-worker.js sets `release`.

const FILES = `files-${release.stamp}`;
const PAGES = `pages-${release.stamp}`;
const MOST_PAGES = 40;
const PATIENCE = 4000;
const SCOREBOARD = /^\/g\/[^/]+$/;
const WORTH_KEEPING = /^\/(h\/[^/]+|g\/[^/]+(\/rounds\/\d+(\/sides\/\d+)?)?)?$/;
// What a proxy says when Scorekeeper is down. A 503 is Scorekeeper's own, and says what is wrong.
const DOWN = [502, 504];

const copyIn = (cacheName, path) => caches.match(path, { cacheName, ignoreVary: true });
const keptPaths = async () => (await (await caches.open(PAGES)).keys()).map(({ url }) => new URL(url).pathname);

async function keep(path, response) {
  const pages = await caches.open(PAGES);
  if (response.status === 404) await pages.delete(path, { ignoreVary: true });
  if (!response.ok || response.redirected) return;
  await pages.delete(path, { ignoreVary: true });
  await pages.put(path, response);
  for (const oldest of (await pages.keys()).slice(0, -MOST_PAGES)) await pages.delete(oldest, { ignoreVary: true });
}

async function keepAhead(game) {
  const get = (path) => fetch(path, { signal: AbortSignal.timeout?.(3 * PATIENCE) });
  const answer = await get(`${game}/ahead`);
  const kept = await keptPaths();
  if (answer.status === 404) {
    for (const path of kept) if (`${path}/`.startsWith(`${game}/`)) await keep(path, answer);
  }
  if (!answer.ok) return;
  const { tag, pages } = await answer.clone().json();
  const before = await (await copyIn(PAGES, `${game}/ahead`))?.json();
  if (before?.tag === tag && pages.every((path) => kept.includes(path))) return;
  // One at a time, because each answer may set the cookie that the next form's token belongs to.
  for (const path of pages) {
    const page = await get(path);
    if (!page.ok) return;
    await keep(path, page);
  }
  await keep(`${game}/ahead`, answer);
}

async function standIn(path) {
  if (path !== "/start") return copyIn(PAGES, path);
  const kept = await keptPaths();
  const latest = kept.filter((other) => SCOREBOARD.test(other)).pop() ?? kept.find((other) => other === "/");
  return latest && Response.redirect(latest);
}

async function navigate(event) {
  const { pathname, search } = new URL(event.request.url);
  const fresh = fetch(event.request).then(
    (response) => {
      // A page with a query holds a notice, which would be stale by the time it was shown again.
      if (!search && WORTH_KEEPING.test(pathname)) event.waitUntil(keep(pathname, response.clone()));
      return DOWN.includes(response.status) ? undefined : response;
    },
    () => undefined,
  );
  event.waitUntil(fresh);
  const copy = await standIn(pathname).catch(() => undefined);
  // One bar of signal is worse than none: nothing fails, and nothing comes.
  const tooSlow = new Promise((done) => copy && setTimeout(done, PATIENCE));
  return (await Promise.race([fresh, tooSlow])) ?? copy ?? (await copyIn(FILES, "/offline")) ?? Response.error();
}

addEventListener("install", (event) => {
  event.waitUntil(caches.open(FILES).then((files) => files.addAll([...release.files, "/offline"])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const dropOld = (names) => Promise.all(names.filter((name) => name !== FILES && name !== PAGES).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(dropOld).then(() => clients.claim()));
});

let keeping = Promise.resolve();
addEventListener("message", (event) => {
  // With no signal there is nothing to fetch, and the page asks again when the signal is back.
  event.waitUntil((keeping = keeping.then(() => keepAhead(event.data.game)).catch(() => {})));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (release.files.includes(pathname)) event.respondWith(copyIn(FILES, pathname).then((copy) => copy ?? fetch(request)));
  else if (request.mode === "navigate") event.respondWith(navigate(event));
});

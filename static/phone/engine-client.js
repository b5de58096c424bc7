// How the service worker reaches an engine: the shared worker's where there can be one, or else its own.

import * as own from "./engine.js";
import { RELEASE } from "./site.js";

const WAIT_FOR_SHARED_MS = 5000;

const channel = new BroadcastChannel(RELEASE);
const waiting = new Map();
channel.onmessage = ({ data: { id, answer } }) => waiting.get(id)?.(answer);

const sharedIs = async (state) => (await navigator.locks.query()).held.some(({ name }) => name === `${RELEASE} ${state}`);
export const openPages = () => clients.matchAll({ type: "window" });

/** Only a page can start a shared worker, so they are asked. A page says no where its browser cannot. */
async function sharedComes() {
  if (await sharedIs("listening")) return true;
  const pages = own.hasStarted() ? [] : await openPages();
  let unable = 0;
  for (const page of pages) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => unable++;
    page.postMessage({ wanted: RELEASE }, [port2]);
  }
  for (const until = Date.now() + WAIT_FOR_SHARED_MS; unable < pages.length && Date.now() < until; ) {
    await new Promise((done) => setTimeout(done, 10));
    if (await sharedIs("listening")) return true;
  }
  return false;
}

async function askShared(request) {
  const id = crypto.randomUUID();
  const watching = new AbortController();
  const answer = await new Promise((resolve) => {
    waiting.set(id, resolve);
    channel.postMessage({ id, request });
    // It is granted only if the worker dies. The request is not sent again, since it may have been saved.
    const options = { mode: "shared", signal: watching.signal };
    navigator.locks.request(`${RELEASE} listening`, options, () => resolve({ failure: "stopped" })).catch(() => {});
  });
  watching.abort();
  waiting.delete(id);
  return answer;
}

export const ask = async (request) => ((await sharedComes()) ? askShared(request) : own.answer(request));

/** With no page open, a shared worker may be frozen, or about to end. */
export const isRunning = async () => own.isRunning() || ((await sharedIs("running")) && (await openPages()).length > 0);

// index.html: downloads the release, starts the engine, then gives way to the address after its "#".

import { download, isDownloaded } from "./download.js";
import release from "./release.js";
import { Failure, ROOT, storageFailure } from "./site.js";
import { wakeEngine } from "./workers.js";

const RETRY_AFTER_MS = 5000;

const main = document.querySelector("main:not([hidden])");
const wanted = location.hash.startsWith("#/") ? location.hash.slice(2) : location.search === "?start" ? "?start" : "";
let busy = false;
let timer;

async function installServiceWorker() {
  const refused = new Promise((resolve) => {
    navigator.serviceWorker.addEventListener("message", ({ data }) => data.notInstalled && resolve(data.notInstalled));
  });
  const registration = await navigator.serviceWorker.register(`${ROOT}service-worker.js`, { type: "module" }).catch(async (error) => {
    // The error is the same for a script that could not be fetched and one that could not be run.
    const reachable = await fetch(`${ROOT}service-worker.js`, { cache: "no-store" }).then(({ ok }) => ok, () => false);
    throw new Failure(reachable ? "unsupported" : "interrupted", error);
  });
  const { installing } = registration;
  const ended = new Promise((resolve) => installing?.addEventListener("statechange", () => installing.state === "redundant" && setTimeout(resolve, 500, "stopped")));
  const reason = await Promise.race([navigator.serviceWorker.ready.then(() => null), refused, ended]);
  if (reason) throw new Failure(reason);
}

async function setUp() {
  if (!(await isDownloaded())) {
    showStep("downloading");
    await download((share) => (main.querySelector("progress").value = share));
  }
  if (!navigator.serviceWorker.controller) {
    showStep("preparing");
    await installServiceWorker();
  }
  showStep("starting");
  const { failure, detail } = await wakeEngine();
  if (failure) throw new Failure(failure, detail);
  location.replace(ROOT + wanted);
}

async function attempt() {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  try {
    await setUp();
  } catch (error) {
    console.error(error, error.cause);
    const { reason } = storageFailure(error);
    showStep(reason);
    if (reason === "interrupted") timer = setTimeout(attempt, RETRY_AFTER_MS);
  }
  busy = false;
}

main.querySelector("button").onclick = attempt;
addEventListener("online", attempt);
// The service worker sends a page that it could not answer here, with the reason.
const reason = location.search.slice(1);
if (Object.hasOwn(release.failures.en, reason)) showStep(reason);
else attempt();

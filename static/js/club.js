// Keeps a club night's page, or the room, up to date by asking whether anything has changed.

import { fetchText } from "./common/requests.js";

const POLL_INTERVAL_MS = 2000;
// A finger on the glass, or just off it, is about to tap what is there now.
const AFTER_TOUCH_MS = 400;

const live = document.getElementById("live");
let timer;
let touchedUntil = 0;

function redraw(html) {
  const controls = () => [...live.querySelectorAll("a, button, summary")];
  const identity = (control) => control.getAttribute("href") ?? control.textContent;
  const focused = controls().find((control) => control === document.activeElement);
  const opened = [...live.querySelectorAll("details[open]")].map(({ id }) => id);
  live.innerHTML = html;
  for (const details of live.querySelectorAll("details")) details.open = opened.includes(details.id);
  if (focused) controls().find((control) => identity(control) === identity(focused))?.focus({ preventScroll: true });
}

async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  const answer = await fetchText(live.dataset.address, { cache: "no-store", headers: { "If-None-Match": live.dataset.etag } });
  if (answer?.status === 404) return location.reload();
  const etag = answer?.status === 200 && answer.headers.get("ETag");
  document.getElementById("out-of-reach").hidden = Boolean(etag) || answer?.status === 304;
  if (etag && Date.now() >= touchedUntil) {
    live.dataset.etag = etag;
    redraw(answer.text);
  }
  clearTimeout(timer);
  timer = setTimeout(poll, POLL_INTERVAL_MS);
}

addEventListener("pointerdown", () => (touchedUntil = Date.now() + 3000));
for (const lifted of ["pointerup", "pointercancel"]) addEventListener(lifted, () => (touchedUntil = Date.now() + AFTER_TOUCH_MS));
addEventListener("pageshow", poll);
document.addEventListener("visibilitychange", poll);

const fullScreen = document.getElementById("full-screen");
if (fullScreen && document.fullscreenEnabled) {
  fullScreen.hidden = false;
  fullScreen.onclick = () => live.closest("main").requestFullscreen();
}

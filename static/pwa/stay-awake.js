// Keeps the screen on while this page is in view.

let lock;

async function requestLock() {
  if (document.hidden || (lock && !(await lock)?.released)) return;
  // A phone that is saving its battery says no. The next touch asks again.
  lock = navigator.wakeLock?.request("screen").catch(() => ({ released: true }));
}

export function stayAwake() {
  requestLock();
  // The lock ends whenever the page is hidden, and Safari grants it only after a touch.
  for (const event of ["visibilitychange", "click"]) document.addEventListener(event, requestLock);
}

// The engine's home where a browser lets a shared worker outlive the page that made it. It then lasts
// while any page of the site is open, however often the service worker is stopped.

import { answer } from "./engine.js";
import { RELEASE } from "./site.js";

const channel = new BroadcastChannel(RELEASE);
channel.onmessage = async ({ data: { id, request } }) => channel.postMessage({ id, answer: await answer(request) });

// A lock ends with its worker, which is how the service worker knows that this one is here.
const holdForLife = (name) => navigator.locks.request(`${RELEASE} ${name}`, () => new Promise(() => {}));
holdForLife("listening");
answer().then(() => holdForLife("running"));

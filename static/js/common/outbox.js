// Saves on their way to the server. Each stays on the phone until the server has answered it, and
// carries a token by which the server knows a second copy.

import { removeItem, saveItem, loadItems } from "./local-storage.js";
import { postForm } from "./requests.js";

const RETRY_AFTER_MS = 2000;

/** `on.saved` and `on.refused` get the save and the server's answer; `on.waiting` is told when it must wait. */
export function openOutbox(game, on) {
  const panel = document.getElementById("waiting");
  const waiting = () => loadItems(`waiting:${game}/`);
  let busy = false;
  let timer;

  function show(reason) {
    const saves = waiting();
    const items = saves.map(({ summary }) => Object.assign(document.createElement("li"), { textContent: summary }));
    const list = panel.querySelector("ul");
    if (list.textContent !== saves.map(({ summary }) => summary).join("")) list.replaceChildren(...items);
    const why = panel.querySelector("[data-reason]");
    if (why.textContent !== (reason ?? why.dataset.reason)) why.textContent = reason ?? why.dataset.reason;
    panel.hidden = !saves.length;
  }

  /** Its round has closed, so there is no form to go back to. The draft stays, for when the round reopens. */
  function explain(save, answer) {
    const alert = Object.assign(document.createElement("p"), { className: "alert" });
    alert.setAttribute("role", "alert");
    alert.append(save.summary, document.createElement("br"), answer.error.message);
    panel.before(alert);
  }

  async function send(save) {
    const body = new URLSearchParams(save.body);
    const answer = await postForm(save.path, body);
    if (!answer?.csrf) return answer;
    body.set("csrf_token", answer.csrf);
    return postForm(save.path, body);
  }

  async function flush() {
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    for (let save; (save = waiting()[0]); ) {
      const answer = await send(save);
      if (!answer || answer.status >= 500 || answer.status === 429) {
        show(answer?.error?.message);
        on.waiting?.();
        timer = setTimeout(flush, RETRY_AFTER_MS);
        break;
      }
      // It may have been changed and saved again while this copy was on its way.
      if (waiting().some(({ name, body }) => name === save.name && body !== save.body)) continue;
      if (answer.status !== 200 && on.refused(save, answer) === "elsewhere") {
        if (answer.form) {
          // Back can bring this page to life again just as it was left, so it must not stay busy.
          addEventListener("pagehide", () => (busy = false), { once: true });
          return location.assign(save.path);
        }
        explain(save, answer);
      }
      removeItem(save.name);
      if (!panel.hidden) show();
      if (answer.status === 200) {
        removeItem(`draft:${save.path}`);
        on.saved(save, answer);
      }
    }
    busy = false;
  }

  function add(path, values, summary) {
    const token = [...crypto.getRandomValues(new Uint32Array(3))].join("-");
    saveItem(`waiting:${path}`, { path, summary, body: String(new URLSearchParams([...values, ["token", token]])) });
    if (!panel.hidden) {
      show();
      on.waiting?.();
    }
    flush();
  }

  addEventListener("online", flush);
  addEventListener("pageshow", ({ persisted }) => {
    // Another page sent the saves while this one was put away.
    if (persisted && !panel.hidden && !waiting().length) location.replace(game);
    else flush();
  });
  document.addEventListener("visibilitychange", flush);
  return { add, holds: (path) => waiting().some((save) => save.path === path), isEmpty: () => !waiting().length };
}

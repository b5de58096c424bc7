// The entry page: one side at a time, each save leading to the next side and the last to the scoreboard.

import { openOutbox } from "./outbox.js";
import { parse } from "./server.js";
import { enhanceSide, pathOf } from "./side-form.js";

// The next side's Save appears where the last one was, in time to catch the second half of a double tap.
const DOUBLE_TAP = 700;

const holder = document.getElementById("forms");
const forms = () => [...holder.children];
const formAt = (path) => forms().find((form) => pathOf(form) === path);
const shown = () => forms().find((form) => !form.hidden);
const editedSinceSent = new WeakSet();
const tabs = () => [...document.querySelectorAll("#sides a")];

function show(chosen) {
  for (const form of forms()) form.hidden = form !== chosen;
  for (const tab of tabs()) {
    const form = formAt(tab.pathname);
    tab.hidden = !form;
    if (form && form === chosen) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  document.getElementById("sides")?.toggleAttribute("hidden", Boolean(chosen) && forms().length < 2);
  scrollTo(0, 0);
  if (!chosen) return Object.assign(document.getElementById("waiting"), { tabIndex: -1 }).focus();
  history.replaceState(null, "", pathOf(chosen));
  (chosen.querySelector("[autofocus]") ?? chosen.querySelector("h1")).focus({ preventScroll: true });
}

/** The next side round the table that still has to be entered. */
function after(side) {
  const open = forms().filter((form) => !outbox.holds(pathOf(form)));
  return open.find((form) => Number(form.dataset.side) > side) ?? open[0];
}

function saved(save, answer) {
  const side = Number(save.path.split("/").pop());
  const current = shown();
  const changed = formAt(save.path);
  if (changed && editedSinceSent.has(changed)) {
    // What was typed while the save waited is now a correction of it.
    changed.elements.replaces.value = answer.revision ?? changed.elements.replaces.value;
    changed.removeAttribute("aria-busy");
    return changed.elements.replaces.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const sameRound = (form) => pathOf(form).replace(/\d+$/, "") === save.path.replace(/\d+$/, "");
  for (const form of forms().filter(sameRound)) {
    // Another phone may have entered a side meanwhile. A form being typed in stays, to be compared on saving.
    const spare = form !== current && !outbox.holds(pathOf(form)) && !answer.missing.includes(Number(form.dataset.side));
    if (pathOf(form) === save.path || spare) form.remove();
  }
  if (!forms().length && outbox.isEmpty()) return location.replace(answer.scoreboard);
  if (current?.isConnected) return;
  document.getElementById("notice").replaceChildren(...parse(answer.notice).body.children);
  show(after(side));
}

function refused(save, answer) {
  const form = formAt(save.path);
  if (!form) return "elsewhere";
  if (answer.form) {
    const fresh = parse(answer.form).querySelector("form");
    form.replaceWith(fresh);
    enhanceSide(fresh);
    return show(fresh);
  }
  form.removeAttribute("aria-busy");
  show(form);
  Object.assign(form.querySelector("[data-failure]"), { textContent: answer.error.message, hidden: false }).focus();
}

function waiting() {
  const sent = forms().filter((form) => form.hasAttribute("aria-busy"));
  for (const form of sent) form.removeAttribute("aria-busy");
  if (sent.includes(shown())) show(after(Number(shown().dataset.side)));
}

const outbox = openOutbox(holder.dataset.game, { saved, refused, waiting });

// Safari before 15.4 does not say which button submitted a form.
let pressed;
holder.addEventListener("click", ({ target }) => (pressed = target.closest("button")));
let lastSent;
holder.addEventListener("input", ({ target }) => {
  lastSent = null;
  editedSinceSent.add(target.closest("form"));
});
holder.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const bounced = lastSent && lastSent.path !== pathOf(form) && Date.now() - lastSent.at < DOUBLE_TAP;
  if (bounced || form.hasAttribute("aria-busy")) return;
  lastSent = { path: pathOf(form), at: Date.now() };
  editedSinceSent.delete(form);
  form.setAttribute("aria-busy", "true");
  const values = [...new FormData(form), ...(pressed?.name ? [[pressed.name, pressed.value]] : [])];
  const [total, parts] = ["[data-total]", ".tote p"].map((part) => form.querySelector(part).textContent);
  outbox.add(pathOf(form), values, `${form.dataset.title}: ${total} (${parts.trim()})`);
});

for (const tab of tabs()) {
  tab.onclick = (event) => {
    event.preventDefault();
    show(formAt(tab.pathname));
  };
}
forms().forEach(enhanceSide);

// The entry page: one side at a time, each save leading to the next side and the last to the scoreboard.

import { openOutbox } from "../common/outbox.js";
import { fetchText, parseHtml } from "../common/requests.js";
import { enhanceSide, pathOf } from "./side-form.js";

const POLL_INTERVAL_MS = 2000;
// More sides than this are folded away, as they are under a notice, so that the form still fits the screen.
const MAX_TABS = 3;

const container = document.getElementById("forms");
const forms = () => [...container.children];
const formAt = (path) => forms().find((form) => pathOf(form) === path);
const shown = () => forms().find((form) => !form.hidden);
const editedSinceSent = new WeakSet();
const [sides, notice, waitingPanel] = ["sides", "notice", "waiting"].map((id) => document.getElementById(id));
const tabs = () => [...(sides?.children ?? [])];

function showTabs(expanded) {
  const chosen = shown();
  for (const tab of tabs()) {
    const form = formAt(tab.pathname);
    tab.hidden = !form;
    if (form && form === chosen) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  const several = forms().length > 1;
  const collapsed = several && (forms().length > MAX_TABS || notice.children.length > 0);
  if (sides) sides.hidden = chosen ? !several || (collapsed && !expanded) : !forms().length;
  if (!chosen) return;
  const toggle = chosen.querySelector("[data-other-sides]");
  toggle.hidden = !collapsed;
  toggle.setAttribute("aria-expanded", Boolean(expanded));
  toggle.onclick = () => showTabs(!expanded);
}

function show(chosen) {
  for (const form of forms()) form.hidden = form !== chosen;
  showTabs();
  document.body.classList.toggle("no-form", !chosen);
  document.getElementById("all-entered").hidden = Boolean(chosen) || !outbox.isEmpty();
  if (!chosen) return Object.assign(outbox.isEmpty() ? notice : waitingPanel, { tabIndex: -1 }).focus();
  history.replaceState(null, "", pathOf(chosen));
  chosen.firstElementChild.scrollTop = 0;
  (chosen.querySelector("[autofocus]") ?? chosen.querySelector("h1")).focus();
}

/** The next side round the table that still has to be entered. */
function nextSideAfter(side) {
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
  if (current?.isConnected) return showTabs();
  notice.replaceChildren(...parseHtml(answer.notice).body.children);
  show(nextSideAfter(side));
}

function refused(save, answer) {
  const form = formAt(save.path);
  if (!form) return "elsewhere";
  if (answer.form) {
    const fresh = parseHtml(answer.form).querySelector("form");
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
  if (sent.includes(shown())) show(nextSideAfter(Number(shown().dataset.side)));
}

/** Say so when another phone enters a side that is open here. A form with figures in it stays, to be compared. */
async function poll() {
  const answer = document.hidden ? null : await fetchText(container.dataset.entered, { cache: "no-store", credentials: "omit", headers: { "If-None-Match": container.dataset.etag } });
  setTimeout(poll, POLL_INTERVAL_MS);
  // While a save of this phone's is on its way, the news may be its own.
  if (answer?.status !== 200 || !answer.headers.get("ETag") || !outbox.isEmpty()) return;
  container.dataset.etag = answer.headers.get("ETag");
  const entered = JSON.parse(answer.text);
  const current = shown();
  for (const form of forms().filter((form) => entered[form.dataset.side] && !form.elements.replaces.value)) {
    if (form === current) notice.replaceChildren(Object.assign(document.createElement("p"), { className: "notice", textContent: entered[form.dataset.side] }));
    if (!("edited" in form.dataset)) form.remove();
  }
  if (current && !current.isConnected) show(nextSideAfter(Number(current.dataset.side)));
  else showTabs();
}

const outbox = openOutbox(container.dataset.game, { saved, refused, waiting });

// Safari before 15.4 does not say which button submitted a form.
let submitter;
container.addEventListener("click", ({ target }) => (submitter = target.closest("button")));
container.addEventListener("input", ({ target }) => editedSinceSent.add(target.closest("form")));
container.addEventListener("submit", (event) => {
  if (submitter?.hasAttribute("formaction")) return;
  event.preventDefault();
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return;
  editedSinceSent.delete(form);
  form.setAttribute("aria-busy", "true");
  const values = [...new FormData(form), ["total_shown", form.dataset.shown], ...(submitter?.name ? [[submitter.name, submitter.value]] : [])];
  const [total, parts] = ["[data-total]", "[data-parts]"].map((part) => form.querySelector(part).textContent);
  // Typed cards that the server has not read yet have no total, and are shown as they were typed.
  const typed = [...form.querySelectorAll(".typed :enabled")].map(({ value }) => value).join(" ");
  outbox.add(pathOf(form), values, `${form.dataset.title}: ${form.dataset.shown ? `${total} (${parts})` : typed}`);
});

for (const tab of tabs()) {
  tab.onclick = (event) => {
    event.preventDefault();
    show(formAt(tab.pathname));
  };
}
forms().forEach(enhanceSide);
showTabs();
setTimeout(poll, POLL_INTERVAL_MS);

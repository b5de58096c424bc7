// Redraws the parts of the set-up page that depend on other parts, leaving alone what is being typed.

import { fetchText, latestOnly, parseHtml } from "./common/requests.js";
import "./today.js";

const form = document.getElementById("new-game");

function redraw(answer) {
  const fresh = answer && parseHtml(answer.text);
  if (!fresh?.getElementById("people")) return;
  const focused = document.activeElement;
  const reshaped = fresh.getElementById("people").dataset.shape !== document.getElementById("people").dataset.shape;
  for (const input of fresh.querySelectorAll("#people input")) input.value = form.elements[input.name]?.value ?? "";
  if (reshaped) document.getElementById("people").replaceWith(fresh.getElementById("people"));
  if (reshaped || !focused.closest("#seating")) document.getElementById("seating").replaceWith(fresh.getElementById("seating"));
  for (const id of ["deal", "chosen"]) document.getElementById(id)?.replaceChildren(...(fresh.getElementById(id)?.children ?? []));
  if (!focused.isConnected) document.getElementById(focused.id)?.focus();
}

const request = () => fetchText(location.href, { method: "POST", body: new URLSearchParams([...new FormData(form), ["refresh", "1"]]) });
form.addEventListener("change", ({ target }) => {
  // Choosing other rules folds the questions away, and the page moves up with them.
  if (target.name === "rules") target.scrollIntoView({ block: "nearest" });
  // The decks remembered from the last game go with its rules.
  const { decks } = form.elements;
  if (target.name === "rules" && !decks.dataset.typed) decks.value = target.defaultChecked ? decks.defaultValue : "";
  if (target === decks) decks.dataset.typed = "yes";
  // Three players are likelier to be three alone than two against one.
  if (target.name === "players" && target.value % form.elements.teams.value) form.elements.teams.value = "0";
});
form.addEventListener("change", latestOnly(request, redraw));

// A second tap would cut off the first while it is on its way. A later one is a real retry.
const RESUBMIT_AFTER_MS = 3000;
let sentAt = 0;
form.addEventListener("submit", (event) => {
  if (Date.now() - sentAt < RESUBMIT_AFTER_MS) event.preventDefault();
  else sentAt = Date.now();
});
addEventListener("pageshow", () => (sentAt = 0));

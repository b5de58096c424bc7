// One side's form: its pads, its running total, and a draft that outlives the page.

import { enhanceCards } from "./card-pad.js";
import { enhanceCounts, showCounts } from "./chips.js";
import { forget, keep, recall } from "./memory.js";
import { enhanceNumberPad } from "./number-pad.js";
import { latestOnly, post } from "./server.js";
import { addUp, say, showTotal } from "./totals.js";

export const pathOf = (form) => form.getAttribute("action");

export function enhanceSide(form) {
  const draftName = `draft:${pathOf(form)}`;
  const fields = [...form.elements].filter((field) => field.matches("input, textarea") && field.name !== "csrf_token");
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]));
  const asServed = values();
  const resetPad = enhanceNumberPad(form);
  const showCards = enhanceCards(form);
  enhanceCounts(form);

  const preview = latestOnly(
    () => post(`${pathOf(form)}/preview`, new FormData(form)),
    (answer) => {
      if (form.dataset.way !== "melds") return;
      showCards(answer?.cards);
      say(form.querySelector("[data-judged]"), form.querySelector(".meld.active p")?.textContent ?? "");
      showTotal(form, answer?.cards && answer);
    },
  );
  const retotal = () => (form.dataset.way === "melds" ? preview() : showTotal(form, addUp(form)));

  function useWay(way) {
    form.dataset.way = form.elements.way.value = way;
    for (const tab of form.querySelectorAll("[name=switch]")) tab.setAttribute("aria-pressed", tab.value === way);
    resetPad();
    retotal();
  }

  function fill(from) {
    for (const field of fields) field[field.type === "checkbox" ? "checked" : "value"] = from[field.name] ?? "";
    form.querySelector("[data-rare]").open = [...form.querySelectorAll("[data-rare] input")].some(({ name }) => from[name]);
    showCounts(form);
    showCards();
    useWay(from.way);
  }

  function edited() {
    keep(draftName, { values: values() });
    // "Keep it anyway" was offered for the entry as it was.
    form.querySelector("[data-answers]")?.remove();
    retotal();
  }

  form.addEventListener("input", ({ target }) => target.form === form && edited());
  form.addEventListener("focusout", ({ target }) => target.closest(".typed") && preview());
  form.addEventListener("click", (event) => {
    const { target } = event;
    if (target.matches("[data-discard]")) forget(draftName);
    if (target.name !== "switch") return;
    event.preventDefault();
    const top = target.getBoundingClientRect().top;
    useWay(target.value);
    scrollBy(0, target.getBoundingClientRect().top - top);
    if (recall(draftName).length) edited();
  });

  const restored = form.querySelector("[data-restored]");
  restored.querySelector("button").onclick = () => {
    fill(asServed);
    forget(draftName);
    restored.hidden = true;
    form.querySelector("h1").focus();
  };
  // A draft made before someone else saved this entry is dropped, unless this is the same visit resumed.
  const draft = recall(draftName).find(({ name }) => name === draftName)?.values;
  const resumed = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if ("sent" in form.dataset) keep(draftName, { values: asServed });
  else if (draft && (resumed || draft.replaces === asServed.replaces)) {
    fill(draft);
    restored.hidden = false;
  }
  retotal();
}

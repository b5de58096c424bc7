// One side's form: its pads, its running total, and a draft that outlives the page.

import { enhanceCards } from "../shared/card-pad.js";
import { enhanceCounts, showCounts } from "../shared/count-buttons.js";
import { forget, keep, recall } from "../shared/local-storage.js";
import { enhanceNumberPad } from "./number-pad.js";
import { latestOnly, post } from "../shared/requests.js";
import { addUp, say, showTotal } from "./totals.js";
import { enhanceWays } from "./ways.js";

export const pathOf = (form) => form.getAttribute("action");

export function enhanceSide(form) {
  const draftName = `draft:${pathOf(form)}`;
  const fields = [...form.elements].filter((field) => field.matches("input, textarea") && field.name !== "csrf_token");
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]));
  const asServed = values();
  const [rare, rareOpener] = ["rare", "open-rare"].map((part) => form.querySelector(`[data-${part}]`));
  const showCards = enhanceCards(form);
  const readyPad = enhanceNumberPad(form);
  const showWays = enhanceWays(form, (part) => {
    showCounts(form);
    showCards();
    readyPad(part);
    if (recall(draftName).length) edited();
    else retotal();
  });
  enhanceCounts(form);

  const judgeCards = latestOnly(
    () => post(`${pathOf(form)}/preview`, new FormData(form)),
    (answer) => {
      showCards(answer?.cards);
      say(form.querySelector("[data-judged]"), form.querySelector(".meld.active p")?.textContent ?? "");
      showTotal(form, addUp(form) ?? (answer?.cards && answer));
    },
  );

  function retotal() {
    showTotal(form, addUp(form));
    if (form.querySelector(".typed :enabled")) judgeCards();
  }

  /** What counts toward the score is never folded away. */
  function showRare(wanted) {
    const open = wanted || [...rare.querySelectorAll("input")].some(({ name }) => values()[name]);
    rare.classList.toggle("unused", !open);
    rareOpener.setAttribute("aria-expanded", open);
    return open;
  }

  function fill(from) {
    for (const field of fields) field[field.type === "checkbox" ? "checked" : "value"] = from[field.name] ?? "";
    showRare();
    showCounts(form);
    showWays();
    showCards();
    readyPad();
    retotal();
  }

  function edited() {
    keep(draftName, { values: values() });
    form.dataset.edited = "";
    // "Keep it anyway" was offered for the entry as it was.
    form.querySelector("[data-answers]")?.remove();
    retotal();
  }

  form.addEventListener("input", ({ target }) => target.form === form && edited());
  form.addEventListener("focusout", ({ target }) => target.closest(".typed") && judgeCards());
  form.addEventListener("click", ({ target }) => target.matches("[data-discard], [formaction]") && forget(draftName));
  rareOpener.onclick = () => {
    if (showRare(rare.matches(".unused"))) rare.scrollIntoView({ block: "nearest" });
    else readyPad();
  };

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
    // A draft from an earlier release has one way for both heaps.
    fill({ way_left: { tally: "tally", melds: "cards" }[draft.way] ?? "totals", black_threes_held: draft.left_3B, ...draft });
    restored.hidden = false;
  }
  if ("sent" in form.dataset || !restored.hidden) form.dataset.edited = "";
  readyPad();
  retotal();
}

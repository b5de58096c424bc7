// One side's form: its pads, its running total, and a draft that outlives the page.

import { enhanceCards } from "../common/card-pad.js";
import { enhanceCounts, showCounts } from "../common/count-buttons.js";
import { removeItem, saveItem, loadItems } from "../common/local-storage.js";
import { enhanceNumberPad } from "./number-pad.js";
import { latestOnly, postForm } from "../common/requests.js";
import { addUp, setLiveText, showTotal } from "./totals.js";
import { enhanceWays } from "./ways.js";

export const pathOf = (form) => form.getAttribute("action");

export function enhanceSide(form) {
  const draftName = `draft:${pathOf(form)}`;
  const fields = [...form.elements].filter((field) => field.matches("input, textarea") && field.name !== "csrf_token");
  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.type === "checkbox" ? field.checked : field.value]));
  const asServed = values();
  const [moreFields, moreFieldsToggle] = ["more-fields", "open-more-fields"].map((part) => form.querySelector(`[data-${part}]`));
  const showCards = enhanceCards(form);
  const readyPad = enhanceNumberPad(form);
  const showWays = enhanceWays(form, (part) => {
    showCounts(form);
    showCards();
    readyPad(part);
    if (loadItems(draftName).length) edited();
    else updateTotal();
  });
  enhanceCounts(form);

  const judgeCards = latestOnly(
    () => postForm(`${pathOf(form)}/preview`, new FormData(form)),
    (answer) => {
      showCards(answer?.cards);
      setLiveText(form.querySelector("[data-meld-verdict]"), form.querySelector(".meld.active p")?.textContent ?? "");
      showTotal(form, addUp(form) ?? (answer?.cards && answer));
    },
  );

  function updateTotal() {
    showTotal(form, addUp(form));
    if (form.querySelector(".typed :enabled")) judgeCards();
  }

  /** What counts toward the score is never folded away. */
  function showMoreFields(wanted) {
    const open = wanted || [...moreFields.querySelectorAll("input")].some(({ name }) => values()[name]);
    moreFields.classList.toggle("unused", !open);
    moreFieldsToggle.setAttribute("aria-expanded", open);
    return open;
  }

  function fill(from) {
    for (const field of fields) field[field.type === "checkbox" ? "checked" : "value"] = from[field.name] ?? "";
    showMoreFields();
    showCounts(form);
    showWays();
    showCards();
    readyPad();
    updateTotal();
  }

  function edited() {
    saveItem(draftName, { values: values() });
    form.dataset.edited = "";
    // "Keep it anyway" was offered for the entry as it was.
    form.querySelector("[data-answers]")?.remove();
    updateTotal();
  }

  form.addEventListener("input", ({ target }) => target.form === form && edited());
  form.addEventListener("focusout", ({ target }) => target.closest(".typed") && judgeCards());
  form.addEventListener("click", ({ target }) => target.matches("[data-discard], [name=moved]") && removeItem(draftName));
  moreFieldsToggle.onclick = () => {
    if (showMoreFields(moreFields.matches(".unused"))) moreFields.scrollIntoView({ block: "nearest" });
    else readyPad();
  };

  const restored = form.querySelector("[data-restored]");
  restored.querySelector("button").onclick = () => {
    fill(asServed);
    removeItem(draftName);
    restored.hidden = true;
    form.querySelector("h1").focus();
  };
  // A draft made before someone else saved this entry is dropped, unless this is the same visit resumed.
  const draft = loadItems(draftName).find(({ name }) => name === draftName)?.values;
  const resumed = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  if ("sent" in form.dataset) saveItem(draftName, { values: asServed });
  else if (draft && (resumed || draft.replaces === asServed.replaces)) {
    // A draft from an earlier release has one way for both areas.
    fill({ way_left: { tally: "tally", melds: "cards" }[draft.way] ?? "totals", black_threes_held: draft.left_3B, ...draft });
    restored.querySelector("[data-lapsed]").hidden = Object.keys(draft).every((name) => !draft[name] || name in asServed || name === "left_3B");
    restored.hidden = false;
  }
  if ("sent" in form.dataset || !restored.hidden) form.dataset.edited = "";
  readyPad();
  updateTotal();
}

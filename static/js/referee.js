// The verdict follows each tap. The cards go to the server to be judged, and are kept nowhere.

import { enhanceCards } from "./card-pad.js";
import { enhanceCounts } from "./chips.js";
import { latestOnly, post } from "./server.js";

const form = document.getElementById("referee");
const [verdict, grounds] = ["verdict", "grounds"].map((id) => document.getElementById(id));
const showCards = form.querySelector(".cardpad") ? enhanceCards(form) : () => {};
enhanceCounts(form);

let said;
const judge = latestOnly(
  () => post(location.pathname, new FormData(form)),
  (answer) => {
    if (!answer?.verdict) verdict.replaceChildren(Object.assign(document.createElement("p"), { textContent: answer?.error?.message ?? verdict.dataset.silent }));
    // A screen reader would speak the same verdict again.
    else if (answer.verdict !== said) verdict.innerHTML = answer.verdict;
    said = answer?.verdict;
    grounds.innerHTML = answer?.grounds ?? "";
    showCards(answer?.cards);
  },
);

form.addEventListener("input", ({ target }) => target.form === form && !target.closest("[data-moment]") && judge());
form.addEventListener("focusout", ({ target }) => target.closest(".typed") && judge());
// Other rules ask for other fields, so the page is drawn again.
form.addEventListener("change", ({ target }) => {
  if (!target.closest("[data-moment]")) return;
  if (form.elements.reshape) form.elements.reshape.click();
  else form.submit();
});
form.querySelector("[data-clear]")?.addEventListener("click", () => {
  for (const typed of form.querySelectorAll(".typed :is(input, textarea)")) typed.value = "";
  showCards();
  form.querySelector(".tray .choose").click();
});

// The verdict follows each tap. The cards go to the server to be judged, and are kept nowhere.

import { enhanceCards } from "./common/card-pad.js";
import { enhanceCounts } from "./common/count-buttons.js";
import { fetchText, latestOnly, postForm } from "./common/requests.js";

const POLL_INTERVAL_MS = 2000;

const form = document.getElementById("referee");
const [verdict, explanation] = ["verdict", "explanation"].map((id) => document.getElementById(id));
const showCards = form.querySelector(".cardpad") ? enhanceCards(form) : () => {};
enhanceCounts(form);

let lastVerdict;
let { etag } = form.dataset;
const judge = latestOnly(
  () => postForm(location.pathname, new FormData(form)),
  (answer) => {
    // Other rules ask for other fields, so the page is drawn again, with the same cards.
    if (answer?.shape && answer.shape !== form.dataset.shape) return form.elements.reshape ? form.elements.reshape.click() : form.submit();
    if (!answer) etag = "";
    if (!answer?.verdict) verdict.replaceChildren(Object.assign(document.createElement("p"), { textContent: answer?.error?.message ?? verdict.dataset.offlineMessage }));
    // A screen reader would speak the same verdict again.
    else if (answer.verdict !== lastVerdict) verdict.innerHTML = answer.verdict;
    if (answer?.verdict !== lastVerdict) verdict.scrollTop = 0;
    lastVerdict = answer?.verdict;
    explanation.innerHTML = answer?.explanation ?? "";
    if (answer?.labels) {
      for (const label of document.querySelectorAll("[data-label]")) label.textContent = answer.labels[label.dataset.label];
      for (const link of form.querySelectorAll(".tabs a")) link.search = answer.query;
    }
    showCards(answer?.cards);
    // The answer moves what is around it, and a keyboard's focus must stay in sight.
    document.querySelector(".scroll-area :focus-visible")?.scrollIntoView({ block: "nearest" });
  },
);

form.addEventListener("input", ({ target }) => target.form === form && judge());
form.addEventListener("focusout", ({ target }) => target.closest(".typed") && judge());
form.querySelector("[data-clear]")?.addEventListener("click", () => {
  for (const typed of form.querySelectorAll(".typed :is(input, textarea)")) typed.value = "";
  showCards();
  form.querySelector(".tray .choose").click();
});

/** Judge again whenever the game has changed, since the round or the rules may have. */
async function pollGame() {
  if (!document.hidden) {
    const answer = await fetchText(form.dataset.game, { cache: "no-store", credentials: "omit", headers: { "If-None-Match": etag } });
    if (answer?.status === 200 || answer?.status === 404) {
      etag = answer.headers.get("ETag") ?? "";
      await judge();
    }
    if (answer?.status === 404) return;
  }
  setTimeout(pollGame, POLL_INTERVAL_MS);
}
if (form.dataset.game) pollGame();

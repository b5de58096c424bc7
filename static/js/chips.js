// A count as a row of chips. The hidden box beside them is what the form sends.

const LAST = 6;

export function showCounts(form) {
  for (const count of form.querySelectorAll("[data-count]")) {
    const value = Number(count.querySelector(".no-js").value) || 0;
    const chips = count.querySelectorAll("[type=radio]");
    chips[Math.max(0, Math.min(value, LAST))].checked = true;
    chips[LAST].nextSibling.textContent = `${Math.max(value, LAST)}+`;
  }
}

export function enhanceCounts(form) {
  function set(chip, choose) {
    const box = chip.closest("[data-count]").querySelector(".no-js");
    box.value = choose(Number(box.value) || 0) || "";
    showCounts(form);
    chip.closest(".chips").querySelector(":checked").focus({ preventScroll: true });
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const isChip = (target) => target.matches("[data-count] [type=radio]");
  form.addEventListener("click", ({ target }) => {
    // The last chip counts on, one more for each tap.
    if (isChip(target)) set(target, (now) => (+target.value === LAST ? Math.max(LAST, now + 1) : +target.value));
  });
  form.addEventListener("keydown", ({ target, key }) => {
    if (isChip(target) && /^[0-9+]$/.test(key)) set(target, (now) => (key === "+" ? now + 1 : +key));
  });
  showCounts(form);
}

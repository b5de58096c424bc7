// A count as a row of chips. The hidden box beside them is what the form sends.

export function showCounts(form) {
  for (const count of form.querySelectorAll("[data-count]")) {
    const value = Number(count.querySelector("input.no-js").value) || 0;
    const chips = count.querySelectorAll("[type=radio]");
    const last = chips.length - 1;
    chips[Math.max(0, Math.min(value, last))].checked = true;
    chips[last].nextSibling.textContent = `${Math.max(value, last)}+`;
  }
}

export function enhanceCounts(form) {
  function set(chip, choose) {
    const box = chip.closest("[data-count]").querySelector("input.no-js");
    box.value = choose(Number(box.value) || 0) || "";
    showCounts(form);
    chip.closest(".chips").querySelector(":checked").focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const isChip = (target) => target.matches("[data-count] [type=radio]");
  form.addEventListener("click", ({ target }) => {
    // The last chip counts on, one more for each tap.
    if (isChip(target)) set(target, (now) => Math.max(target.value, target.parentNode.nextElementSibling ? 0 : now + 1));
  });
  form.addEventListener("keydown", ({ target, key }) => {
    if (isChip(target) && /^[0-9+]$/.test(key)) set(target, (now) => (key === "+" ? now + 1 : +key));
  });
  showCounts(form);
}

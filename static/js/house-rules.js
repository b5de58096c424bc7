// Marks a setting as soon as it differs from the built-in set that it started from.

import { enhanceSearch } from "./setting-search.js";

const form = document.getElementById("settings");
enhanceSearch(form);

form.addEventListener("input", ({ target }) => {
  const setting = target.closest("[data-defaults]");
  if (!setting) return;
  const now = new FormData(form);
  const same = Object.entries(JSON.parse(setting.dataset.defaults)).every(([name, defaultValue]) => (now.get(name) ?? "").trim() === defaultValue);
  setting.querySelector(".changed").hidden = same;
});

// These boxes hold the present value, which typing should replace: a 0 must not turn a 9 into 90.
form.addEventListener("focusin", ({ target }) => target.inputMode && target.select());

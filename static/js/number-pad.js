// The pad in the page. A phone's own has no "+" and covers the Save button.

export function enhanceNumberPad(form) {
  const pad = form.querySelector(".numberpad");
  const all = [...form.querySelectorAll("[data-pad]")];
  const inUse = () => all.filter((field) => field.offsetParent && !field.closest("details:not([open])"));
  let active;

  function activate(field) {
    active = field;
    for (const other of all) other.classList.toggle("active", other === field);
    pad.querySelector("[data-key=sign]").disabled = field?.dataset.pad !== "signed";
    form.classList.toggle("carding", !field);
  }

  function next() {
    const fields = inUse();
    const following = fields[fields.indexOf(active) + 1];
    (following ?? form.querySelector("[data-save]")).focus();
    following?.setSelectionRange(following.value.length, following.value.length);
  }

  function press(key) {
    const text = active.value;
    const chosen = active === document.activeElement && active.selectionEnd > active.selectionStart;
    const kept = chosen ? text.slice(0, active.selectionStart) + text.slice(active.selectionEnd) : text;
    if (key === "delete") active.value = chosen ? kept : text.slice(0, -1);
    else if (key === "sign") active.value = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
    else if (key === "+") active.value = /\d$/.test(text) ? `${text}+` : text;
    else active.value = kept + key;
    active.focus({ preventScroll: true });
    active.setSelectionRange(active.value.length, active.value.length);
    active.scrollLeft = active.scrollWidth;
    active.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const field of all) field.inputMode = "none";
  form.addEventListener("focusin", ({ target }) => all.includes(target) && activate(target));
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !all.includes(event.target) || event.target === inUse().pop()) return;
    event.preventDefault();
    next();
  });
  // Pressing a key must not take the focus away from the field that it types into.
  pad.addEventListener("mousedown", (event) => event.target.dataset.key && event.preventDefault());
  pad.addEventListener("click", ({ target: { dataset: { key } } }) => key && (key === "next" ? next() : press(key)));

  /** Make the pad ready for the first card field, so that typing can start with no tap on it. */
  const reset = () => activate(form.querySelector(`[data-ways="${form.dataset.way}"] [data-pad]`));
  form.querySelector("[data-rare]").addEventListener("toggle", ({ target }) => !target.open && target.contains(active) && reset());
  form.addEventListener("click", ({ target }) => target.closest(".cardfield") && reset());
  reset();
  return reset;
}

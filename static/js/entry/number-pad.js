// The pad in the page. A phone's own has no "+" and covers the Save button.

export function enhanceNumberPad(form) {
  const pad = form.querySelector(".pads");
  const all = [...form.querySelectorAll("[data-pad], [data-cardfield]")];
  const inUse = () => all.filter((field) => !field.closest(".unused"));
  let active;
  // A tally box that has just filled up and moved on by itself. Next, + and Delete still mean that box.
  let filled;

  function activate(field) {
    [active, filled] = [field];
    for (const other of all) if (other.dataset.pad) other.classList.toggle("active", other === field);
    pad.querySelector("[data-key=sign]").hidden = field.dataset.pad !== "signed";
    form.classList.toggle("card-pad-open", !field.dataset.pad);
  }

  function select(field) {
    activate(field);
    if (!field.dataset.pad) field.dispatchEvent(new Event("cardfield:select"));
  }

  function moveTo(field) {
    select(field);
    if (field.dataset.pad) {
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    }
    field.closest(".field").scrollIntoView({ block: "nearest" });
  }

  function next() {
    const following = inUse()[inUse().indexOf(active) + 1];
    if (following) moveTo(following);
    else form.querySelector("[data-save]").focus();
  }

  function press(key) {
    if (filled && isNaN(key)) moveTo(filled);
    if (key === "next") return next();
    const field = active;
    const text = field.value;
    const chosen = field === document.activeElement && field.selectionEnd > field.selectionStart;
    const kept = chosen ? text.slice(0, field.selectionStart) + text.slice(field.selectionEnd) : text;
    if (key === "delete") field.value = chosen ? kept : text.slice(0, -1);
    else if (key === "sign") field.value = /^[-−]/.test(text) ? text.slice(1) : `-${text}`;
    else if (key === "+") field.value = /\d$/.test(text) ? `${text}+` : text;
    else field.value = kept + key;
    moveTo(field);
    field.scrollLeft = field.scrollWidth;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    // After two digits, a third would be more cards than the decks hold.
    if (!isNaN(key) && /^\d\d$/.test(field.value) && field.value * 10 > field.dataset.max) {
      next();
      filled = field;
    }
  }

  for (const field of all) if (field.dataset.pad) field.inputMode = "none";
  for (const event of ["focusin", "click"]) {
    // Before the card pad redraws what was tapped.
    form.addEventListener(event, ({ target }) => {
      const field = target.closest("[data-pad], [data-cardfield]");
      // Changing pads moves the rows, so a card field waits for the tap to end.
      if (field && (event === "click" || field.dataset.pad || target.matches(":focus-visible"))) activate(field);
    }, true);
  }
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !all.includes(event.target) || event.target === inUse().pop()) return;
    event.preventDefault();
    next();
  });
  // Pressing a key must not take the focus away from the field that it types into.
  pad.addEventListener("mousedown", (event) => event.target.dataset.key && event.preventDefault());
  pad.addEventListener("click", ({ target: { dataset: { key } } }) => key && press(key));

  /** Make a pad ready for the first field in `part`, so that typing can start with no tap on it. */
  return (part = form) => select(inUse().find((field) => part.contains(field)));
}

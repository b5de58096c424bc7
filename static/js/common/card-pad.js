// Cards from a pad: a tap adds one, and a tap on a card takes it back. Each field's text stays the
// truth, so typing and tapping can be mixed. Only the server reads typed cards or judges any.

const createElement = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

export function enhanceCards(form) {
  const pad = form.querySelector(".cardpad");
  const faces = new Map([...pad.children].map((key) => [key.dataset.card, key]));
  const fields = [...form.querySelectorAll("[data-cardfield]")].map((box) => ({
    box,
    input: box.querySelector("input, textarea"),
    tray: box.querySelector(".tray"),
    captions: [],
  }));
  let active = { field: fields[0], row: 0 };
  let awaited;

  const rowsOf = ({ input }) => input.value.split("\n").map((line) => line.split(/\s+/).filter(Boolean));

  function drawCard(field, word, row, place) {
    const face = faces.get(word);
    const card = createElement("button", { type: "button", className: "card" }, face?.textContent ?? word.slice(0, 6));
    card.dataset.card = word;
    card.setAttribute("aria-label", `${field.tray.dataset.remove} ${face?.getAttribute("aria-label") ?? word}`);
    card.onclick = () => edit(field, row, (cards) => cards.splice(place, 1));
    return card;
  }

  function drawRow(field, words, row, caption) {
    const here = active.field === field && active.row === row;
    const { empty, idle, choose } = field.tray.dataset;
    const chooser = createElement("button", { type: "button", className: "choose" }, words.length ? "+" : here ? empty : idle);
    chooser.setAttribute("aria-label", `${chooser.textContent} ${choose}`);
    chooser.setAttribute("aria-pressed", here);
    chooser.onclick = () => edit(field, row, () => {});
    const cards = createElement("div", { className: "cards" }, ...words.map((word, place) => drawCard(field, word, row, place)), chooser);
    const captionLine = caption ? [createElement("p", { className: caption.legal ? "" : "illegal" }, `${caption.legal ? "✓" : "✗"} ${caption.text}`)] : [];
    return createElement("div", { className: here ? "meld active" : "meld" }, cards, ...captionLine);
  }

  function draw() {
    const buttons = () => [...form.querySelectorAll(".tray button")];
    const focused = buttons().indexOf(document.activeElement);
    for (const field of fields) {
      const captions = [...field.captions];
      field.tray.replaceChildren(...rowsOf(field).map((words, row) => drawRow(field, words, row, words.length && captions.shift())));
      field.box.classList.toggle("active", field === active.field);
    }
    for (const [card, key] of faces) key.disabled = card === active.field?.box.dataset.without;
    buttons()[focused]?.focus();
  }

  /** The active meld, or at least its last card. */
  function reveal() {
    const meld = form.querySelector(".meld.active");
    for (const part of [meld, meld?.querySelector(".choose").previousSibling]) part?.scrollIntoView({ block: "nearest" });
  }

  function edit(field, row, change) {
    const hadFocus = document.activeElement.closest(".tray");
    const rows = rowsOf(field);
    change((rows[row] ??= []));
    const kept = rows.filter((cards, index) => cards.length || index === row);
    active = { field, row: kept.indexOf(rows[row]) };
    field.input.value = kept.map((cards) => cards.join(" ")).join("\n");
    field.input.dispatchEvent(new Event("input", { bubbles: true }));
    if (hadFocus) form.querySelector(".meld.active .choose").focus();
    reveal();
    awaited = true;
  }

  /** After three cards, a natural of another rank can only be the start of the next meld. */
  function startsAnotherMeld(card) {
    const cards = rowsOf(active.field)[active.row] ?? [];
    const natural = (other) => other !== "2" && other !== "JK";
    return active.field.input.matches("textarea") && cards.length >= 3 && natural(card) && cards.some(natural) && !cards.includes(card);
  }

  pad.addEventListener("click", ({ target: { dataset: { card } } }) => {
    if (!card) return;
    const { field } = active;
    const row = startsAnotherMeld(card) ? rowsOf(field).length : active.row;
    const single = "single" in field.box.dataset;
    edit(field, row, (cards) => cards.splice(single ? 0 : cards.length, cards.length, card));
    if (single) edit(fields[fields.indexOf(field) + 1], 0, () => {});
  });
  for (const field of fields) {
    field.input.addEventListener("input", draw);
    field.box.addEventListener("cardfield:select", () => {
      active = { field, row: rowsOf(field).length - 1 };
      draw();
      reveal();
    });
    field.box.querySelector("[data-new-meld]")?.addEventListener("click", () => edit(field, rowsOf(field).length, () => {}));
  }
  form.querySelector("[data-typing]").onclick = ({ target }) => {
    const typing = form.classList.toggle("typing");
    target.setAttribute("aria-pressed", typing);
    // On an iPhone a tapped button takes no focus, so the field has to be told that typing is over.
    (typing ? active.field.input : target).focus();
  };
  draw();

  /** Take the server's reading of each field: its cards in their usual spelling, and its verdicts. */
  return (readings = {}) => {
    for (const field of fields) {
      const reading = readings[field.box.dataset.cardfield];
      field.captions = reading?.captions ?? [];
      if (!reading) continue;
      field.box.querySelector(".error").textContent = reading.error;
      const typed = rowsOf(field).flat().some((word) => !faces.has(word));
      if (typed && !reading.error && field.input !== document.activeElement) {
        field.input.value = reading.rows.map((cards) => cards.join(" ")).join("\n");
      }
    }
    draw();
    // The answer to a tap brings words that take room.
    if (awaited) reveal();
    awaited = false;
  };
}

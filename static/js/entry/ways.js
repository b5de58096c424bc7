// Changing the way that the table or the cards left are given. The score stays the same, or the person is asked.
// The fields of a way not in use keep their text, in case of a change of mind, but are neither counted nor sent.

import { addUp, readCards, readNumber } from "./totals.js";

const LEFT_LIKE = { totals: "totals", tally: "tally", melds: "cards" };

export function enhanceWays(form, changed) {
  const { way, way_left: wayLeft } = form.elements;
  const [toggle, menu, question] = ["open-ways", "ways-menu", "recount"].map((part) => form.querySelector(`[data-${part}]`));
  const boxes = (selector) => [...form.querySelectorAll(`${selector} :is(input:not([type=radio]), textarea)`)];
  const inUse = (areas) => areas.flatMap((area) => boxes(`[data-area=${area}]:not(.unused)`));

  function show(table = way.value, left = wayLeft.value) {
    [way.value, wayLeft.value] = [table, left];
    const used = { table, left: table === "net" ? null : left };
    for (const part of form.querySelectorAll("[data-area]")) part.classList.toggle("unused", !part.dataset.ways.split(" ").includes(used[part.dataset.area]));
    for (const box of boxes("[data-area]")) box.disabled = Boolean(box.closest(".unused"));
    for (const button of menu.querySelectorAll("button")) button.setAttribute("aria-pressed", button.dataset.way === table || button.dataset.wayLeft === used.left);
  }

  function open(panel) {
    for (const other of [menu, question]) other.hidden = other !== panel;
    toggle.setAttribute("aria-expanded", panel === menu);
    (panel === question ? question : toggle).focus();
    panel?.scrollIntoView({ block: "nearest" });
  }

  /** Write what was given into the empty fields that now stand for it, as far as they can hold it. */
  function carry(fresh, score, cards) {
    const named = (name) => fresh.find((box) => box.name === name);
    const add = (box, number) => box && (box.value = readNumber(box.value) + number);
    for (const kind of cards.books) add(named(`books_${kind}`), 1);
    for (const area of ["table", "left"]) {
      for (const { card, value } of cards[area]) add((area === "left" && card === "3B" && named("black_threes_held")) || named(`${area}_${value}`), 1);
    }
    const now = addUp(form);
    if (score.table) add(named("total_table"), score.table);
    if (score.left !== now.left) add(named("total_left"), now.left - score.left);
    add(named("net"), score.count);
  }

  function choose(table, left) {
    const from = [way.value, wayLeft.value];
    const areas = ["table", "left"];
    const [score, cards, before] = [addUp(form), readCards(form), inUse(areas)];
    const texts = boxes("[data-area]").map((box) => [box, box.value]);
    const sameScore = (now = addUp(form)) => score && now && now.base === score.base && now.count === score.count;
    show(table, left);
    const dropped = before.filter((box) => box.disabled && box.value.trim());
    const fresh = inUse(areas).filter((box) => !before.includes(box));
    const clear = () => fresh.forEach((box) => (box.value = ""));
    const done = () => {
      const part = fresh.find((box) => !box.closest("[data-count]"))?.closest("[data-area]");
      open();
      changed(part);
      part?.scrollIntoView({ block: "nearest" });
    };
    const readable = score && !dropped.some((box) => "pointsEach" in box.dataset && isNaN(readNumber(box.value)));
    // A net count does not say how much of it was on the table.
    if (dropped.length && readable && from[0] !== "net" && !sameScore()) {
      clear();
      carry(fresh, score, cards);
    }
    if (!dropped.length || (readable && sameScore())) {
      return done();
    }
    for (const [box, text] of texts) box.value = text;
    show(...from);
    question.querySelector("[data-again]").onclick = () => {
      clear();
      show(table, left);
      done();
    };
    open(question);
  }

  toggle.onclick = () => open(menu.hidden ? menu : null);
  question.querySelector(".primary").onclick = () => open();
  menu.onclick = ({ target: { dataset } }) => {
    const nothingLeft = boxes("[data-area=left]").every((box) => !box.value);
    if (dataset.way) choose(dataset.way, (nothingLeft && LEFT_LIKE[dataset.way]) || wayLeft.value);
    if (dataset.wayLeft) choose(way.value === "net" ? "totals" : way.value, dataset.wayLeft);
  };
  show();
  return show;
}

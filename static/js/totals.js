// The running total. It only multiplies and adds what the server put in the page.

const TERM = "(?:\\d{1,3}(?:[,.' ]\\d{3})+|\\d+)";
const SUM = new RegExp(`^[+-]?${TERM}(?:[+-]${TERM})*$`);
const LOCALES = { en: "en-US", es: "es", pt: "pt-BR" };
const figures = new Intl.NumberFormat(LOCALES[document.documentElement.lang], { useGrouping: "always" });

/** As rules/numbers.py reads a number. What it would refuse counts as nothing here. */
function read(typed) {
  const text = typed.normalize("NFKC").replace(/[−–—‐]/g, "-").replace(/’/g, "'").replace(/[\ufeff\u200b]/g, "").replace(/\s+/g, " ").trim().replace(/ ?([+-]) ?/g, "$1").replace(/\+$/, "");
  return SUM.test(text) ? text.replace(/[,.' ]/g, "").match(/[+-]?\d+/g).reduce((sum, term) => sum + Number(term), 0) : 0;
}

function redThrees(laid, each, sets) {
  let points = 0;
  for (const size of Object.keys(sets).sort((one, other) => other - one)) {
    points += Math.floor(laid / size) * sets[size];
    laid %= size;
  }
  return points + laid * each;
}

export function addUp(form) {
  const { way } = form.dataset;
  const red = JSON.parse(form.dataset.red);
  const fields = [...form.querySelectorAll("[data-each]")].filter((field) => field.closest("[data-ways]")?.dataset.ways.includes(way) ?? true);
  const melded = fields.some(({ name, value }) => (name === "net" ? value.trim() : /^(books_|table_|total_table)/.test(name) && read(value)));
  const score = { base: 0, count: 0 };
  for (const field of fields) {
    const each = Number(field.dataset.each);
    const times = field.type === "checkbox" ? Number(field.checked) : read(field.value);
    if (field.name === "red_threes") score.base += redThrees(times, each, red.sets) * (red.needsMeld && !melded ? -1 : 1);
    else if (field.name === "total_left") score.count -= Math.abs(times);
    else if (field.name !== "went_out" || !form.elements.concealed?.checked) score["cards" in field.dataset ? "count" : "base"] += times * each;
  }
  return score;
}

/** A screen reader speaks every write to a live region, so the same words are not written twice. */
export function say(region, words) {
  if (region.textContent !== words) region.textContent = words;
}

export function showTotal(form, score) {
  const shown = { total: score && score.base + score.count, base: score?.base, cards: score?.count };
  for (const [name, value] of Object.entries(shown)) {
    say(form.querySelector(`.tote [data-${name}]`), score ? figures.format(value || 0) : "?");
  }
}

// The running total, which has to follow every tap even with no signal. It works from figures that the engine
// put in the page, and the server refuses a save whose total it does not make the same.

const TERM = "(?:\\d{1,3}(?:[,.' ]\\d{3})+|\\d+)";
const SUM = new RegExp(`^[+-]?${TERM}(?:[+-]${TERM})*$`);
const LOCALES = { en: "en-US", es: "es", pt: "pt-BR" };
const numberFormat = new Intl.NumberFormat(LOCALES[document.documentElement.lang], { useGrouping: "always" });

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** As parsing/numbers.py reads a number, and NaN for what it would refuse. */
export function readNumber(typed) {
  const text = typed.normalize("NFKC").replace(/[−–—‐]/g, "-").replace(/’/g, "'").replace(/[\ufeff\u200b]/g, "").replace(/\s+/g, " ").trim().replace(/ ?([+-]) ?/g, "$1").replace(/\+$/, "");
  return SUM.test(text) ? sum(text.replace(/[,.' ]/g, "").match(/[+-]?\d+/g).map(Number)) : text ? NaN : 0;
}

function redThrees(laid, each, sets) {
  let points = 0;
  for (const size of Object.keys(sets).sort((one, other) => other - one)) {
    points += Math.floor(laid / size) * sets[size];
    laid %= size;
  }
  return points + laid * each;
}

const isWild = (card) => card === "2" || card === "JK";

function kindOfBook(cards, rules) {
  const bySize = (list) => list[Math.min(cards.length - rules.bookSize, list.length - 1)];
  const naturals = cards.filter((card) => !isWild(card));
  const [rank] = naturals;
  const wilds = cards.length - naturals.length;
  if (!rank) return bySize(rules.wildBooks) && "wild";
  const earlyWild = cards.slice(0, rules.bookSize).some(isWild);
  const special = rank in rules.bonuses;
  const mostWilds = bySize(rules.mostWilds[wilds && (earlyWild || !rules.cleanTakesWilds) ? "dirty" : "clean"]);
  if (!rules.naturals.includes(rank) || naturals.some((card) => card !== rank) || !(wilds <= mostWilds)) return false;
  if (wilds && special && rules.specialWilds === "illegal") return false;
  const dirty = rules.tucked ? earlyWild : wilds;
  return special && (!dirty || rules.specialWilds === "special") ? rank : dirty ? "dirty" : "clean";
}

/** Red threes at the lowest figure of `threes.red_unless` whose condition the side lacks, or else as usual. */
function redThreePoints(form, laid, each, books, rules) {
  const counted = (field) => field && !field.disabled && (field.type === "checkbox" ? field.checked : readNumber(field.value));
  const met = (condition) => books.includes(condition) || (condition === "out" ? ["went_out", "concealed"] : [`books_${condition}`]).some((name) => counted(form.elements[name]));
  const instead = Object.keys(rules.redUnless).filter((condition) => !met(condition)).map((condition) => rules.redUnless[condition]);
  return instead.length ? laid * Math.min(...instead) : redThrees(laid, each, rules.redSets);
}

/** The cards given one by one: each with its value, which is undefined until the server has spelt it out. */
export function readCards(form) {
  const rules = JSON.parse(form.dataset.scoringRules);
  const rows = (field) => (field.disabled ? [] : field.value.split("\n").map((line) => line.match(/\S+/g) ?? []));
  const valued = (cards, area) => cards.flat().map((card) => ({ card, value: rules[area][card] }));
  const melds = rows(form.elements.melds);
  const books = melds.map((cards) => kindOfBook(cards, rules)).filter(Boolean);
  return { rules, books, table: valued(melds, "table"), left: valued(rows(form.elements.cards_left), "left") };
}

/** The base, and the count of each area. Null while there are cards that only the server can read. */
export function addUp(form) {
  const { rules, books, table, left } = readCards(form);
  const pointsOf = (cards) => sum(cards.map(({ value }) => value));
  const fields = [...form.querySelectorAll("[data-points-each]:enabled")];
  const melded = table.length || fields.some(({ name, value }) => (name === "net" ? value.trim() : /^(books_|table_|total_table)/.test(name) && readNumber(value)));
  const score = { base: sum(books.map((kind) => rules.bonuses[kind])), table: pointsOf(table), left: -pointsOf(left) };
  for (const field of fields) {
    const each = Number(field.dataset.pointsEach);
    const times = field.type === "checkbox" ? Number(field.checked) : readNumber(field.value) || 0;
    const part = "cards" in field.dataset ? field.closest("[data-area]").dataset.area : "base";
    if (field.name === "red_threes") {
      const points = redThreePoints(form, times, each, books, rules);
      score.base += rules.redNeedsMeld && !melded ? -Math.abs(points) : points;
    } else if (field.name === "total_left") score.left -= Math.abs(times);
    else if (field.name !== "went_out" || !form.elements.concealed?.checked) score[part] += times * each;
  }
  score.count = score.table + score.left;
  return isNaN(score.count) ? null : score;
}

/** A screen reader speaks every write to a live region, so the same words are not written twice. */
export function setLiveText(region, words) {
  if (region.textContent !== words) region.textContent = words;
}

export function showTotal(form, score) {
  const shown = { total: score && score.base + score.count, base: score?.base, "count-total": score?.count };
  form.dataset.shown = shown.total ?? "";
  for (const [name, value] of Object.entries(shown)) {
    setLiveText(form.querySelector(`.side-header [data-${name}]`), score ? numberFormat.format(value || 0) : "…");
  }
}

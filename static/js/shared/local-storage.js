// localStorage, which a browser may refuse or have filled. The page then remembers for as long as it is open.

const KEPT_FOR = 7 * 24 * 3600 * 1000;
const fallback = new Map();

function stored() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

export function keep(name, value) {
  const text = JSON.stringify({ ...value, at: Date.now() });
  try {
    localStorage.setItem(name, text);
  } catch {
    fallback.set(name, text);
  }
}

export function forget(name) {
  if (!fallback.delete(name) && stored().length) localStorage.removeItem(name);
}

/** What is kept under names that start so, oldest first. */
export function recall(start) {
  return [...new Map([...stored(), ...fallback])]
    .filter(([name]) => name.startsWith(start))
    .map(([name, text]) => ({ ...JSON.parse(text), name }))
    .sort((one, other) => one.at - other.at);
}

for (const draft of recall("draft:")) if (Date.now() - draft.at > KEPT_FOR) forget(draft.name);

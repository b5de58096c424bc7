// localStorage, which a browser may refuse or have filled. The page then remembers for as long as it is open.

const DRAFT_LIFETIME_MS = 7 * 24 * 3600 * 1000;
const fallback = new Map();

function stored() {
  try {
    return Object.entries(localStorage);
  } catch {
    return [];
  }
}

export function saveItem(name, value) {
  const text = JSON.stringify({ ...value, at: Date.now() });
  try {
    localStorage.setItem(name, text);
  } catch {
    fallback.set(name, text);
  }
}

export function removeItem(name) {
  if (!fallback.delete(name) && stored().length) localStorage.removeItem(name);
}

/** What is kept under names that start so, oldest first. */
export function loadItems(prefix) {
  return [...new Map([...stored(), ...fallback])]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, text]) => ({ ...JSON.parse(text), name }))
    .sort((one, other) => one.at - other.at);
}

for (const draft of loadItems("draft:")) if (Date.now() - draft.at > DRAFT_LIFETIME_MS) removeItem(draft.name);

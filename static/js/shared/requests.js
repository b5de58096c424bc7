// Talking to the server, over Wi-Fi that may have gone without saying so.

const PATIENCE = 8000;

/** The response with its text, or null when the server is out of reach. */
export async function ask(url, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(url, { ...options, signal: giveUp.signal });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Post a form's values. The answer is null unless it is Scorekeeper's own, and not a proxy's or a hotel's. */
export async function post(url, body) {
  const answer = await ask(url, { method: "POST", body: new URLSearchParams(body), headers: { Accept: "application/json" } });
  try {
    return { status: answer.status, ...JSON.parse(answer.text) };
  } catch {
    return null;
  }
}

/** Wrap a request so that only the answer to the latest call is used. */
export function latestOnly(request, use) {
  let calls = 0;
  return async () => {
    const mine = ++calls;
    const answer = await request();
    if (mine === calls) use(answer);
  };
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

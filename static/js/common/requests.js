// Talking to the server, over Wi-Fi that may have gone without saying so.

const TIMEOUT_MS = 8000;

/** The response with its text, or null when the server is out of reach. */
export async function fetchText(url, options = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** Post a form's values. The answer is null unless it is Scorekeeper's own, and not a proxy's or a hotel's. */
export async function postForm(url, body) {
  const answer = await fetchText(url, { method: "POST", body: new URLSearchParams(body), headers: { Accept: "application/json" } });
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

export const parseHtml = (html) => new DOMParser().parseFromString(html, "text/html");

// "Keep a copy": the export of everything, handed to the share sheet, or downloaded where there is none.
// It is a custom element because the scoreboard is redrawn under it.

import { loadItems, saveItem } from "../common/local-storage.js";

async function fetchCopy(address) {
  const madeAt = Date.now();
  const response = await fetch(address, { cache: "no-store" });
  if (!response.ok) throw new Error(`The export answered ${response.status}`);
  const name = response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1];
  return { madeAt, file: new File([await response.blob()], name, { type: "application/json" }) };
}

/** Chrome's `canShare` accepts a .json file that its `share` then refuses. An import goes by content, not by name. */
const asText = (file) => new File([file], file.name.replace(/json$/, "txt"), { type: "text/plain" });

function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  return "downloaded";
}

/** Answers "shared", "downloaded", "cancelled", or "ready" where it takes another tap. */
async function handOver(file, mayAskAgain) {
  const files = [asText(file)];
  if (!navigator.canShare?.({ files })) return download(file);
  try {
    await navigator.share({ files });
    return "shared";
  } catch (error) {
    if (error.name === "AbortError") return "cancelled";
    // The sheet opens only just after a tap, and a long export outlasts that.
    return error.name === "NotAllowedError" && mayAskAgain ? "ready" : download(file);
  }
}

class KeepCopy extends HTMLElement {
  connectedCallback() {
    this.link = this.querySelector("a");
    this.record = `copy:${this.link.pathname}`;
    this.link.onclick = (event) => {
      event.preventDefault();
      this.keep();
    };
    // The page's plain download is the same file.
    for (const link of document.querySelectorAll(`a[href="${this.link.pathname}"]`)) {
      if (link !== this.link) link.onclick = () => saveItem(this.record, { madeAt: Date.now() });
    }
    if ("changed" in this.dataset) this.hidden = this.isKept();
  }

  isKept() {
    const last = loadItems(this.record)[0];
    return Boolean(last) && !this.dataset.changed.split(" ").some((time) => Date.parse(time) > last.madeAt);
  }

  say(state) {
    const status = this.querySelector("[role=status]");
    status.textContent = status.dataset[state] ?? "";
  }

  async keep() {
    if (this.busy) return;
    this.busy = true;
    this.say("making");
    try {
      const copy = this.ready ?? (await fetchCopy(this.link.href));
      const outcome = await handOver(copy.file, !this.ready);
      this.ready = outcome === "ready" ? copy : null;
      if (outcome === "shared" || outcome === "downloaded") saveItem(this.record, { madeAt: copy.madeAt });
      this.say(outcome);
    } catch {
      this.say("failed");
    }
    this.busy = false;
  }
}

customElements.define("keep-copy", KeepCopy);

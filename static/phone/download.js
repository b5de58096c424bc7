// Brings a release onto the phone. Each part is checked and kept as it arrives, so a download that is
// cut off carries on, and an update fetches only the parts that changed.

import { unpack } from "./archive.js";
import release from "./release.js";
import { Failure, OWN, RELEASE, ROOT, releaseFile, storageFailure } from "./site.js";

const PARTS = `${OWN} parts`;
const COMPLETE = "complete";
const AT_ONCE = 3;
// One bar of signal neither fails nor delivers.
const SILENCE_MS = 30_000;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

const parts = [...release.bundles.flat(), ...release.modules];
const hex = (bytes) => [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

async function fetchBlob(path, cache, onBytes = () => {}) {
  const controller = new AbortController();
  const chunks = [];
  let timer;
  const restartTimer = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), SILENCE_MS);
  };
  try {
    restartTimer();
    const response = await fetch(ROOT + path, { cache, signal: controller.signal });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; restartTimer()) {
      chunks.push(read.value);
      onBytes(read.value.length);
    }
    return new Blob(chunks);
  } catch (error) {
    throw new Failure("interrupted", error);
  } finally {
    clearTimeout(timer);
  }
}

async function fetchPart({ path, sha256 }, onBytes) {
  // The browser's own cache may hold a hotel's sign-in page under this name.
  for (const cache of ["default", "reload"]) {
    const blob = await fetchBlob(path, cache, onBytes);
    if (hex(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer())) === sha256) return blob;
    onBytes(-blob.size);
  }
  throw new Failure("interrupted", new Error(`${path} is not as it was built`));
}

async function fetchMissingParts(kept, onProgress) {
  const total = parts.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const count = (bytes) => onProgress((done += bytes) / total);
  const missing = [];
  for (const part of parts) {
    if (await kept.match(ROOT + part.path)) count(part.size);
    else missing.push(part);
  }
  const fetchInTurn = async () => {
    for (let part; (part = missing.shift()); ) await kept.put(ROOT + part.path, new Response(await fetchPart(part, count)));
  };
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchInTurn));
  const failed = outcomes.find(({ status }) => status === "rejected");
  if (failed) throw failed.reason;
}

async function install(kept) {
  const files = await caches.open(RELEASE);
  const put = (path, body) => {
    const headers = { "Content-Type": TYPES[path.split(".").pop()] ?? "application/octet-stream", "Cache-Control": "no-cache" };
    return files.put(ROOT + path, new Response(body, { headers }));
  };
  const blobOf = async ({ path }) => (await kept.match(ROOT + path)).blob();
  for (const bundle of release.bundles) {
    const packed = new Blob(await Promise.all(bundle.map(blobOf))).stream();
    const archive = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    await Promise.all([...unpack(archive)].map(([path, content]) => put(path, content)));
  }
  for (const module of release.modules) await put(module.path, await blobOf(module));
  // It lists the hashes of the bundles, so it cannot be in one.
  await put(`phone/${release.id}/release.js`, `export default ${JSON.stringify(release)};`);
  await put(COMPLETE, "");
}

export const isDownloaded = async () => Boolean(await releaseFile(COMPLETE));

/** `onProgress` is told the share that has arrived. Throws a `Failure`. */
export async function download(onProgress = () => {}) {
  try {
    await navigator.locks.request(PARTS, async () => {
      if (await isDownloaded()) return;
      const kept = await caches.open(PARTS);
      await fetchMissingParts(kept, onProgress);
      await install(kept);
    });
  } catch (error) {
    throw storageFailure(error);
  }
}

export async function removeOtherReleases() {
  const isOther = (name) => name.startsWith(`${OWN} `) && name !== RELEASE && name !== PARTS;
  for (const name of (await caches.keys()).filter(isOther)) await caches.delete(name);
  const kept = await caches.open(PARTS);
  const needed = new Set(parts.map(({ path }) => ROOT + path));
  for (const request of await kept.keys()) if (!needed.has(request.url)) await kept.delete(request);
}

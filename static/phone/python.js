// Starts Python with the app imported. Importing takes seconds, so it is done once on each phone, and
// every later start loads a snapshot of the memory as it was then.

import { unpack } from "./archive.js";
import { createPyodideModule, loadPyodide } from "./pyodide.js";
import release from "./release.js";
import { RELEASE, ROOT, releaseFile, storageFailure } from "./site.js";

const { runtime, path } = release.python;
const WASM = `${runtime}pyodide.asm.wasm`;
// Pyodide lays memory out by what the browser can do, so another browser version gets its own.
const SNAPSHOT = "python/snapshot";
const SNAPSHOT_NAME = `${SNAPSHOT}?${encodeURIComponent(navigator.userAgent)}`;
// The standard library is among the release's files, but Pyodide expects a zip file.
const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...Array(18).fill(0));

// Pyodide fetches its own parts, and a service worker's fetch would go to the network for them.
const fetchFromNetwork = fetch;
self.fetch = async (address, options) => {
  if (!String(address).startsWith(ROOT + runtime) || !/\.(wasm|zip)$/.test(address)) return fetchFromNetwork(address, options);
  return String(address).endsWith(".zip") ? new Response(EMPTY_ZIP) : releaseFile(String(address).slice(ROOT.length));
};

const bytesOf = async (name) => (await releaseFile(name))?.arrayBuffer();
const keep = async (name, bytes) => (await caches.open(RELEASE)).put(ROOT + name, new Response(bytes));

function writeFiles(FS, archives) {
  const folders = new Set();
  for (const [name, content] of archives.flatMap((archive) => [...unpack(archive)])) {
    const folder = name.slice(0, name.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(name, content, { canOwn: true });
  }
}

async function load(archives, extensions, options) {
  const files = await Promise.all(archives.map((name) => bytesOf(`python/${name}`)));
  // Pyodide would log this and then wait for ever.
  if (!(await releaseFile(WASM))) throw new Error("Python is missing from this release");
  return loadPyodide({
    ...options,
    indexURL: ROOT + runtime,
    lockFileContents: { info: release.python.info, packages: {} },
    env: { PYTHONOPTIMIZE: "2", PYTHONPATH: path },
    fsInit: (FS) => writeFiles(FS, files),
    createPyodideModule: (settings) =>
      createPyodideModule({
        ...settings,
        // A snapshot holds pointers into compiled modules. Loaded before Python first runs, they
        // lie at the same addresses in every start.
        onRuntimeInitialized() {
          for (const extension of extensions) this.loadDynamicLibrary(extension, { global: false, nodelete: true });
          // Pyodide asks for room for a snapshot with this setting, which its own runtime ignores.
          if (settings.INITIAL_MEMORY) this.growMemory(settings.INITIAL_MEMORY);
        },
      }),
  });
}

const loadWithApp = (options) => load(["boot", "libraries", "app"], release.python.extensions, options);

/** Only Python can read xz, so a bare one is started to do it. */
async function unpackArchives() {
  const pyodide = await load(["boot"], []);
  const decompress = pyodide.runPython("import _lzma; lambda packed: _lzma.LZMADecompressor().decompress(packed.to_bytes())");
  for (const name of ["python/libraries", "python/app"]) {
    const archive = decompress(await bytesOf(`${name}.xz`)).toJs();
    await keep(name, archive).catch((error) => Promise.reject(storageFailure(error)));
  }
}

async function importAndKeepSnapshot() {
  // In a browser that cannot compile it, Pyodide would wait for ever too.
  await WebAssembly.compileStreaming(releaseFile(WASM));
  if (!(await releaseFile("python/app"))) await unpackArchives();
  const pyodide = await loadWithApp({ _makeSnapshot: true });
  // The collector would go through every new module again and again.
  pyodide.runPython("import gc; gc.disable(); import scorekeeper.hosts.browser.engine; gc.freeze(); gc.enable()");
  try {
    await (await caches.open(RELEASE)).delete(ROOT + SNAPSHOT, { ignoreSearch: true });
    await keep(SNAPSHOT_NAME, pyodide.makeMemorySnapshot());
  } catch (error) {
    console.warn("With no snapshot kept, each start will be slower.", error);
  }
  return pyodide;
}

export async function startPython() {
  const snapshot = await releaseFile(SNAPSHOT_NAME);
  if (!snapshot) return importAndKeepSnapshot();
  return loadWithApp({ _loadSnapshot: snapshot.arrayBuffer() }).catch((error) => {
    console.warn("The snapshot did not load, and is made again.", error);
    return importAndKeepSnapshot();
  });
}

/** Proves that this browser can run the release, and makes its first start a quick one. */
export async function preparePython() {
  if (!(await releaseFile(SNAPSHOT_NAME))) await importAndKeepSnapshot();
}

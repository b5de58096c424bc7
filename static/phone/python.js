// Starts Python with the app imported. Importing takes seconds, so it is done once on each phone, and
// every later start loads a snapshot of the memory as it was then.

import { unpack } from "./archive.js";
import { createPyodideModule, loadPyodide } from "./pyodide.js";
import release from "./release.js";
import { RELEASE, ROOT, releaseFile } from "./site.js";

const { runtime, path, extensions } = release.python;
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

function writeFiles(FS, archives) {
  const folders = new Set();
  for (const [name, content] of archives.flatMap((archive) => [...unpack(archive)])) {
    const folder = name.slice(0, name.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(name, content, { canOwn: true });
  }
}

async function load(options) {
  const archives = Promise.all(["python/libraries", "python/app"].map(bytesOf));
  // Pyodide logs these two failures and then waits for ever.
  const wasm = await releaseFile(`${runtime}pyodide.asm.wasm`);
  if (!wasm || (await archives).includes(undefined)) throw new Error("Files of this release are missing");
  const files = await archives;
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
        },
      }),
  });
}

async function importAndKeepSnapshot() {
  const pyodide = await load({ _makeSnapshot: true });
  // The collector would go through every new module again and again.
  pyodide.runPython("import gc; gc.disable(); import scorekeeper.hosts.browser.engine; gc.freeze(); gc.enable()");
  try {
    const files = await caches.open(RELEASE);
    await files.delete(ROOT + SNAPSHOT, { ignoreSearch: true });
    await files.put(ROOT + SNAPSHOT_NAME, new Response(pyodide.makeMemorySnapshot()));
  } catch (error) {
    console.warn("With no snapshot kept, each start will be slower.", error);
  }
  return pyodide;
}

export async function startPython() {
  return (await releaseFile(SNAPSHOT_NAME)) ? load({ _loadSnapshot: bytesOf(SNAPSHOT_NAME) }) : importAndKeepSnapshot();
}

/** Proves that this browser can run the release, and makes its first start a quick one. */
export async function preparePython() {
  if (!(await releaseFile(SNAPSHOT_NAME))) await importAndKeepSnapshot();
}

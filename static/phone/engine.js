// The app in whichever worker runs it. Storage is the truth: each request takes a lock, checks that
// memory is up to date, and is answered only once its changes are stored. So any number of engines is safe.

import { DataFolder, FOLDER } from "./data-folder.js";
import { write } from "./database.js";
import { startPython } from "./python.js";
import release from "./release.js";
import { Failure, OWN, ROOT } from "./site.js";

// By then the page that follows a save has been drawn.
const REDRAW_AFTER_MS = 500;
const COOKIE = `${FOLDER}/cookie`;

let python;
let app;
let redrawTimer;

export const hasStarted = () => Boolean(python);
export const isRunning = () => Boolean(app);

function fromPython(proxy) {
  const value = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  return value;
}

const asAnswer = ([status, headers, body, language]) => ({ status, headers, body, language });

async function start() {
  const pyodide = await startPython();
  return { folder: new DataFolder(pyodide.FS), bridge: pyodide.pyimport("scorekeeper.hosts.browser.engine") };
}

async function open({ folder, bridge }) {
  app?.close();
  app?.destroy();
  app = undefined;
  await folder.load();
  const opened = bridge.open_engine(FOLDER, ROOT, navigator.languages.map((tag, place) => `${tag};q=${(1 / (place + 1)).toFixed(2)}`).join());
  if (typeof opened === "string") throw new Failure(opened);
  app = opened;
  // It may have migrated the games.
  await save(folder);
  redrawSoon();
}

async function save(folder) {
  const changed = folder.changed();
  if (!changed.length) return;
  const midRoundUntil = app.mid_round_until() * 1000;
  try {
    await folder.save((notes) => {
      notes.delete("pages");
      notes.put(midRoundUntil, "mid-round until");
    });
    redrawSoon();
  } catch (failure) {
    // The cookie holds only preferences, and a full phone must still show its games.
    if (changed.every((path) => path === COOKIE)) return;
    folder.distrust();
    throw failure;
  }
}

/** Gives `work` the data to itself. A failure is returned, so that it can pass between workers. */
async function withData(work) {
  try {
    const started = await (python ??= start());
    return await navigator.locks.request(`${OWN} data`, async () => {
      if (!app || !(await started.folder.isCurrent())) await open(started);
      return work(started.folder);
    });
  } catch (error) {
    // Python itself failed, perhaps for want of memory. The next request starts it afresh.
    if (!(error instanceof Failure)) python = app = undefined;
    return { failure: error instanceof Failure ? error.reason : "stopped", language: error.language, detail: (error.cause ?? error).stack };
  }
}

function redrawSoon() {
  clearTimeout(redrawTimer);
  redrawTimer = setTimeout(withData, REDRAW_AFTER_MS, async () => {
    const answers = fromPython(app.first_pages()).map(([address, answer]) => [address, asAnswer(answer)]);
    const pages = new Map(answers.filter(([, { status }]) => status < 400));
    // Without them, the next start is only slower.
    await write(({ notes }) => [notes.put({ release: release.id, pages }, "pages")]).catch(() => {});
  });
}

/** With no request, this only starts the engine. */
export function answer(request) {
  return withData(async (folder) => {
    if (!request) return {};
    const { method, address, headers, body } = request;
    const answered = asAnswer(fromPython(app.answer(method, address, JSON.stringify(headers), body)));
    await save(folder).catch((failure) => Promise.reject(Object.assign(failure, { language: answered.language })));
    return answered;
  });
}

// IndexedDB, where the phone's data lasts. "blocks" holds the data folder's files in pieces, and
// "notes" holds their sizes and version, and the pages that are shown while Python starts.

import { OWN, storageFailure } from "./site.js";

let connection;

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open(OWN, 1);
  opening.onupgradeneeded = () => ["blocks", "notes"].forEach((name) => opening.result.createObjectStore(name));
  const database = await result(opening);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** `work` makes its requests at once. Their results come back when all is on the disk, or none is. */
async function transact(mode, work) {
  try {
    const transaction = (await (connection ??= connect())).transaction(["blocks", "notes"], mode, { durability: "strict" });
    const ended = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
    let requests;
    try {
      requests = work({ blocks: transaction.objectStore("blocks"), notes: transaction.objectStore("notes") }) ?? [];
    } catch (error) {
      transaction.abort();
      throw error;
    }
    if ((await ended).type === "abort") throw transaction.error;
    return requests.map((request) => request.result);
  } catch (error) {
    // Safari can lose a connection without saying so.
    connection?.then((database) => database.close(), () => {});
    connection = undefined;
    throw storageFailure(error);
  }
}

export const read = (work) => transact("readonly", work);
export const write = (work) => transact("readwrite", work);
export const readNote = async (name) => (await read(({ notes }) => [notes.get(name)]))[0];

// The game's files. It reads and writes without waiting, so they are held in memory, and each
// change is passed on to IndexedDB and to the other tabs.

import { showWarning } from "./cover.js";

const STORE = "files";

/** @type {Map<string, Uint8Array>} */
const files = new Map();
/** @type {IDBDatabase | undefined} */
let database;
const tabs = new BroadcastChannel("cachestorm");
tabs.addEventListener("message", ({ data }) => holdFile(data.name, data.bytes));

/** @type {Set<string | undefined>} */
let lockedAtLaunch = new Set();
/** @type {Map<string, () => void>} */
const releases = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} cause */
function warnOfLoss(cause) {
  showWarning(`This browser is not keeping settings, scores or replays: ${cause}`);
}

/**
 * Where the browser allows no storage, the game still runs.
 * @returns {Promise<void>}
 */
export async function loadFiles() {
  try {
    const opening = indexedDB.open("cachestorm", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await resultOf(opening);
    const store = opened.transaction(STORE).objectStore(STORE);
    const reads = /** @type {const} */ ([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    const [names, contents] = await Promise.all(reads);
    names.forEach((name, index) => files.set(String(name), contents[index]));
    // Not before now: files that could not be read must not be replaced.
    database = opened;
    // A page that is served without HTTPS has no locks.
    lockedAtLaunch = new Set((await navigator.locks?.query())?.held?.map((lock) => lock.name));
  } catch (cause) {
    warnOfLoss(cause);
  }
}

/**
 * Changes only this tab's memory.
 * @param {string} name
 * @param {Uint8Array} [bytes] None removes the file.
 */
export function holdFile(name, bytes) {
  if (bytes) files.set(name, bytes);
  else files.delete(name);
}

/**
 * @param {string} name
 * @param {Uint8Array} [bytes]
 */
function change(name, bytes) {
  holdFile(name, bytes);
  tabs.postMessage({ name, bytes });
  if (!database) return;
  try {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => warnOfLoss(transaction.error);
    if (bytes) transaction.objectStore(STORE).put(bytes, name);
    else transaction.objectStore(STORE).delete(name);
    transaction.commit();
  } catch (cause) {
    warnOfLoss(cause);
  }
}

/**
 * @param {string} name
 * @param {number} most
 * @returns {Uint8Array | undefined}
 */
export function readFile(name, most) {
  return files.get(name)?.subarray(0, most);
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes A view of the game's memory, and so copied.
 */
export function writeFile(name, bytes) {
  change(name, bytes.slice());
}

/** @param {string} name */
export function removeFile(name) {
  change(name);
}

/**
 * @param {string} name
 * @returns {number | undefined}
 */
export function fileSize(name) {
  return files.get(name)?.length;
}

/** @returns {string[]} */
export function fileNames() {
  return [...files.keys()];
}

/**
 * The game takes the locks of other tabs' files only at launch. The browser releases a lock when
 * its tab closes.
 * @param {string} name
 * @returns {boolean}
 */
export function tryLock(name) {
  if (lockedAtLaunch.has(name) || releases.has(name)) return false;
  /** @type {Promise<void>} */
  const released = new Promise((release) => releases.set(name, release));
  navigator.locks?.request(name, () => released).catch(warnOfLoss);
  return true;
}

/** @param {string} name */
export function unlock(name) {
  releases.get(name)?.();
  releases.delete(name);
}

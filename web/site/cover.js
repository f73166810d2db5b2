// What the page shows over the game: the progress of the download, and messages.

const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const message = /** @type {HTMLElement} */ (document.getElementById("message"));
const warning = /** @type {HTMLElement} */ (document.getElementById("warning"));

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  progress.value = share;
}

/**
 * Covers the game for good. The first message stays, because later ones only follow from it.
 * @param {string} text
 */
export function showMessage(text) {
  message.textContent ||= text;
  progress.hidden = true;
  cover.hidden = false;
}

export function showGame() {
  cover.hidden = message.textContent === "";
}

/** @param {string} text */
export function showWarning(text) {
  warning.textContent = text;
  warning.hidden = false;
}

export function hideWarning() {
  warning.hidden = true;
}

warning.addEventListener("click", hideWarning);
// A press would otherwise take the keyboard from the game.
warning.addEventListener("mousedown", (event) => event.preventDefault());

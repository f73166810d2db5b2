// Checks the browser, downloads the game and starts it.

import instantiate from "./cachestorm.js";
import { firstFrame, hasWebGl2, nextFrame, takeInput } from "./canvas.js";
import { showGame, showMessage, showProgress, showStartError } from "./cover.js";
import { loadFiles } from "./files.js";
import { fetchLinkedReplay } from "./link.js";

/** It is unpacked here, so any host will do. Some hosts would unpack a `.gz` on the way. */
const PROGRAM = "cachestorm.wasm.gzip";

let hasDrawn = false;

/** @returns {Promise<Response>} */
async function download() {
  const response = await fetch(PROGRAM);
  if (!response.ok || !response.body) {
    throw new Error(`${PROGRAM} cannot be fetched (status ${response.status})`);
  }
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, controller) {
      received += chunk.length;
      if (total > 0) showProgress(received / total);
      controller.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(program, { headers: { "Content-Type": "application/wasm" } });
}

/** @returns {Promise<void>} */
async function start() {
  if (!hasWebGl2()) {
    showMessage(
      "Cachestorm needs WebGL2, which this browser lacks or has switched off. " +
        "Switch on its graphics acceleration, or try a current Firefox, Chrome or Safari.",
    );
    return;
  }
  const [module] = await Promise.all([
    WebAssembly.compileStreaming(download()),
    fetchLinkedReplay(),
  ]);
  // Last, so that a tab which is being reloaded has let go of its files.
  await loadFiles();
  await nextFrame();
  await instantiate({ module_or_path: module });
  await firstFrame;
  hasDrawn = true;
  showGame();
  takeInput();
}

/**
 * Until the game has drawn, any error leaves the page blank. Later, only one from the game ends it.
 * @param {unknown} error
 */
function explain(error) {
  if (!hasDrawn) {
    showStartError(error);
  } else if (error instanceof WebAssembly.RuntimeError) {
    showMessage("Cachestorm stopped. The console has the reason. Reload the page to go on.");
  }
}

addEventListener("error", ({ error, message }) => explain(error ?? message));
addEventListener("unhandledrejection", ({ reason }) => explain(reason));
start().catch(explain);

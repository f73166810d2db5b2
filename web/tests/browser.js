// Serves dist/web and the sample replays, and opens them in the browser that the environment names.

import assert from "node:assert/strict";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import express from "express";
import { chromium, firefox } from "playwright-core";
import { PNG } from "pngjs";

/** Generous: it bounds a hang, and says nothing about speed. */
const PATIENCE_MS = 120_000;
const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export const SAMPLES = fileURLToPath(new URL("../../tests/samples", import.meta.url));

const IS_FIREFOX = Boolean(process.env.FIREFOX);

/** Firefox's settings that do what Chromium's flags do. */
const FIREFOX_PREFERENCES = {
  "--use-angle=swiftshader": { "webgl.force-enabled": true },
  "--disable-webgl2": { "webgl.enable-webgl2": false },
};

function launch(flags) {
  if (!IS_FIREFOX) {
    return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...OFFLINE, ...flags] });
  }
  return firefox.launch({
    // This channel drives an ordinary Firefox, which has WebGL only where it has a display.
    // Playwright is held at 1.64, because 1.66 sends a command that Debian's Firefox lacks.
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX,
    headless: false,
    firefoxUserPrefs: Object.assign({}, ...flags.map((flag) => FIREFOX_PREFERENCES[flag])),
  });
}

/** Runs `steps` in a new profile, and fails on any error in the console that they leave in `errors`. */
export async function inBrowser(steps, flags = SOFTWARE_WEBGL) {
  const site = express()
    .use("/samples", express.static(SAMPLES))
    .use(express.static(fileURLToPath(new URL("../../dist/web", import.meta.url))));
  const server = site.listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await launch(flags);
  try {
    const baseURL = `http://127.0.0.1:${server.address().port}`;
    const profile = await browser.newContext({ baseURL, viewport: { width: 1280, height: 720 } });
    profile.setDefaultTimeout(PATIENCE_MS);
    const errors = [];
    profile.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    profile.on("weberror", (it) => errors.push(it.error().message));
    await steps(await profile.newPage(), errors).finally(() => assert.deepEqual(errors, []));
  } finally {
    await browser.close();
    server.close();
  }
}

export async function open(page, link) {
  await page.goto(link);
  await page.locator("#cover[hidden], #message:not(:empty)").first().waitFor({ state: "attached" });
  assert.equal(await page.locator("#message").textContent(), "");
  await frames(page, 5);
}

export function message(page) {
  return page.locator("#message:not(:empty)").textContent();
}

/** Waits for so many frames, and gives their rate. */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    const started = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    return (1000 * count) / (performance.now() - started);
  }, count);
}

export async function press(page, keys) {
  for (const key of keys.split(" ")) {
    await page.keyboard.press(key);
    await frames(page, 4);
  }
}

export async function until(what, isSo) {
  const started = Date.now();
  while (!(await isSo())) assert.ok(Date.now() - started < PATIENCE_MS, `never saw ${what}`);
}

/** An area is its left, top, right and bottom. */
export async function countPixels(page, [x, y, right, bottom], isWanted) {
  const clip = { x, y, width: right - x, height: bottom - y };
  const { data } = PNG.sync.read(await page.screenshot({ clip }));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += isWanted(data.subarray(at, at + 3));
  return count;
}

export async function shows(page, area, color) {
  const isAlike = (pixel) => pixel.every((value, index) => Math.abs(value - color[index]) < 30);
  return (await countPixels(page, area, isAlike)) > 20;
}

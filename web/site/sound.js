// Plays the game's samples. They are made between frames, so enough are queued to outlast a frame.

const PERIOD_MS = 10;
/** How far ahead the queue is filled, in seconds. */
const LEAD = { least: 0.05, most: 0.5 };

/** @typedef {(frames: number) => Float32Array} Render Gives stereo, left and right in turn. */

/**
 * A browser allows sound only once the player has pressed something.
 * @param {number} rate
 * @param {Render} render
 */
export function playSound(rate, render) {
  /** @type {AudioContext | undefined} */
  let context;
  const start = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    context ??= keepQueued(new AudioContext({ sampleRate: rate }), render);
    context.resume();
  };
  for (const press of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
    addEventListener(press, start, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) context?.suspend();
    else context?.resume();
  });
}

/**
 * @param {AudioContext} context
 * @param {Render} render
 * @returns {AudioContext}
 */
function keepQueued(context, render) {
  const rate = context.sampleRate;
  // The queue's end is counted in frames, so that the pieces meet exactly.
  let [end, lead, before] = [0, LEAD.least, 0];
  setInterval(() => {
    if (context.state !== "running") return;
    const now = context.currentTime;
    lead = Math.min(LEAD.most, Math.max(LEAD.least, 2 * (now - before), lead * 0.99));
    before = now;
    end = Math.max(end, Math.ceil(now * rate));
    const frames = Math.floor((now + lead) * rate) - end;
    if (frames < 128) return;

    const samples = render(frames);
    const buffer = context.createBuffer(2, frames, rate);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[2 * frame + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(end / rate);
    end += frames;
  }, PERIOD_MS);
  return context;
}

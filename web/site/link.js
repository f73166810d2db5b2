// Turns the link's query into a command line. No link can name a file to be written.

import { holdFile } from "./files.js";

/** Each command, and the flags that call for it. */
const COMMANDS = {
  lab: ["tour", "effect", "puzzle", "scene", "layout", "bullets", "deaths", "churn", "fresh-heap"],
  play: [
    "stage",
    "attack",
    "difficulty",
    "ship",
    "swarm",
    "arena",
    "endless",
    "daily",
    "autopilot",
  ],
  replay: ["replay", "verify", "from"],
};
const FLAGS = [...Object.values(COMMANDS).flat(), "seed", "mode", "removal", "sorting", "kernel"];
/** Outside the replays folder, so that following a link adds nothing to the player's list. */
const LINKED_REPLAY = "linked.replay";

const query = new URLSearchParams(location.search);

/**
 * Other names are left out, since mail and chat programs add their own to a link.
 * @returns {string[]}
 */
export function commandLine() {
  const named = Object.entries(COMMANDS).find(([, flags]) => flags.some((it) => query.has(it)));
  const command = named?.[0] ?? (query.has("seed") ? "lab" : undefined);
  const flags = [...query]
    .filter(([name]) => FLAGS.includes(name))
    .map(([name, value]) => {
      if (name === "replay") return LINKED_REPLAY;
      return value === "" ? `--${name}` : `--${name}=${value}`;
    });
  return ["cachestorm", ...(command ? [command] : []), ...flags];
}

/** @returns {Promise<void>} */
export async function fetchLinkedReplay() {
  const address = query.get("replay");
  if (address === null) return;
  if (new URL(address, location.href).origin !== location.origin) {
    throw new Error("a linked replay must be on the same site as the game");
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} cannot be fetched (status ${response.status})`);
  holdFile(LINKED_REPLAY, new Uint8Array(await response.arrayBuffer()));
}

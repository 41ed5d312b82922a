// Plays the game's sound effects, which are fetched after the first tap.

import { recall } from "./memory.js";

const NAMES = /** @type {const} */ ([
  "stone",
  "select",
  "match",
  "miss",
  "hint",
  "win",
  "lose",
  "draw",
  "shuffle",
  "battle-attack",
  "battle-cancel",
  "battle-warning",
  "battle-frost",
  "battle-tiles",
  "battle-mist",
  "battle-mirror",
]);

/** @type {AudioContext | null} */
let context = null;
/** @type {Map<string, AudioBuffer>} */
const sounds = new Map();

/**
 * @param {string} name
 * @param {number} semitones How much higher to play it.
 */
export function play(name, semitones = 0) {
  const buffer = sounds.get(name);
  if (context?.state !== "running" || !buffer || recall().isSilent) return;
  const source = new AudioBufferSourceNode(context, { buffer, playbackRate: 2 ** (semitones / 12) });
  source.connect(context.destination);
  source.start();
}

/** @param {AudioContext} audio */
async function load(audio) {
  // One at a time, so that the pictures are not held up.
  for (const name of NAMES)
    sounds.set(name, await audio.decodeAudioData(await (await fetch(`sounds/${name}.wav`)).arrayBuffer()));
}

// A browser allows sound only in answer to a tap or a key.
function wake() {
  if (recall().isSilent) return;
  if (!context) {
    context = new AudioContext();
    load(context).catch((error) => console.warn("some sounds are missing", error));
  }
  if (context.state !== "running") context.resume();
}
addEventListener("click", wake);
addEventListener("keydown", wake);

// All that the page knows. Views read it, and whatever changes it calls `redraw`.

/** @import { Cell, Entry, Listing, Name, Point, Scene, Setup, Terms, Tournament, TournamentListing } from "./protocol.js" */

/**
 * @typedef {object} Room
 * @property {number} you
 * @property {string | null} token
 * @property {string} code
 * @property {string} name
 * @property {Terms | undefined} terms
 * @property {boolean} isUnsaved
 * @property {Entry[]} log
 * @property {Scene | null} scene
 * @property {number} sceneTime When the scene came, by `performance.now()`.
 * @property {{point: Point, time: number, isSent: boolean} | null} aim The point that waits to be confirmed.
 * @property {Cell | null} chosen The first tile of a pair.
 * @property {Cell[][]} sent The pairs that the server has yet to answer, oldest first.
 * @property {{points: Cell[], faces: number[], time: number}[]} lines The latest matches on the large board.
 * @property {{words: string, attack?: string, cells?: Cell[], time: number} | null} news
 * @property {number | null} featured Whose board a spectator has chosen to see large.
 * @property {number | null} landed The time of the latest change that the page has let land.
 */

export const state = {
  /** @type {{faces: string[], games: {name: Name, game: Setup}[]}} */
  content: { faces: [], games: [] },
  /**
   * While the guest is not let in: what they are asked for, with the key of a message that says why.
   * @type {{step: "name" | "code" | "waiting" | "knocking" | "stopped", why?: string, number?: number} | null}
   */
  entrance: { step: "name" },
  isConnected: false,
  you: { id: 0, name: "" },
  chatLength: 300,
  /** @type {Listing[] | null} */
  listings: null,
  /** @type {TournamentListing[]} */
  tournaments: [],
  /** @type {{id: string, details?: Tournament} | null} The tournament that is open. */
  tournament: null,
  /** @type {Room | null} */
  room: null,
  /** @type {Listing[]} The seats and challenges that wait for the guest, who is in another room. */
  waiting: [],
  /** @type {Cell} Where the keyboard is on the board. */
  cursor: [0, 0],
  /** @type {{title: string, text: string, verb: string, action: () => void} | null} */
  question: null,
  toast: "",
};

let draw = () => {};
let isDue = false;
let toastTimer = 0;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
}

/** Draws the page again, once for all the changes before the next frame. */
export function redraw() {
  if (!isDue) requestAnimationFrame(drawIfDue);
  isDue = true;
}

function drawIfDue() {
  if (!isDue) return;
  isDue = false;
  draw();
}

// A handler knows the state that it was drawn with, and a slow phone gets several presses between two frames.
for (const input of ["click", "keydown", "submit"]) addEventListener(input, drawIfDue, { capture: true });

/**
 * Has a screen reader say something.
 * @param {string} words
 */
export function speak(words) {
  const speech = document.getElementById("speech");
  speech?.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (speech && speech.childElementCount > 8) speech.firstElementChild?.remove();
}

/** @param {string} words */
export function toast(words, { isSpoken = true } = {}) {
  state.toast = words;
  if (isSpoken) speak(words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    state.toast = "";
    redraw();
  }, 4000);
  redraw();
}

/** @param {NonNullable<typeof state.question>} question */
export function ask(question) {
  state.question = question;
  redraw();
}

/**
 * The milliseconds by which the scene's clocks have moved on since it came.
 * @param {Room} room
 */
export function sinceScene(room) {
  return room.scene?.state === "playing" && !room.scene.held ? performance.now() - room.sceneTime : 0;
}

/** @param {Room} room */
export function isPlaying({ scene, you }) {
  return scene?.state === "playing" && scene.members.some((member) => member.id === you && member.plays);
}

// Follows what happens in a room: keeps the log and the scene, and answers with sounds and speech.

import { faceAt, sameCell } from "./boards/cells.js";
import { send } from "./socket.js";
import { play } from "./sounds.js";
import { speak, state, toast } from "./state.js";
import { logLine } from "./views/chat.js";
import { duelPrompt } from "./views/duel-prompt.js";
import { t, variant } from "./words.js";

/** @import { Battle, Duel, Entry, Scene } from "./protocol.js" */
/** @import { Room } from "./state.js" */

const LOG_LENGTH = 400;

/** @param {string} line */
function abridged(line) {
  const characters = Array.from(line);
  return characters.length > 40 ? `${characters.slice(0, 40).join("")}…` : line;
}

/**
 * @param {Room} room
 * @param {Entry} entry
 */
export function followEvent(room, entry) {
  const [line, isOwn] = [logLine(entry), entry.member === room.you];
  if (line) {
    room.log = [...room.log.slice(-LOG_LENGTH), entry];
    speak(line);
  }
  const { event, action } = entry;
  if (event === "acted" && typeof action === "object" && !action.Declare) play("stone");
  else if (event === "started" || event === "dealt") play("hint");
  else if (["said", "joined", "asked_undo"].includes(event) && !isOwn) play("select");
  else if (event === "not_saved" || event === "saved") room.isUnsaved = event === "not_saved";
  // A phone has no room to show the log beside the board.
  if (event === "said" && !isOwn && line) toast(abridged(line), { isSpoken: false });
  if (event === "took" && isOwn) room.sent.shift();
  if (event === "dealt") Object.assign(room, { chosen: null, sent: [], news: null, landed: null });
  followAttack(room, entry);
}

/**
 * @param {Room} room
 * @param {Entry} entry
 */
function followAttack(room, { event, member, who, attack, target, from, change, cells, reshuffled }) {
  const isOwn = member === room.you;
  /** @type {(key: string, attack: string, other: number | undefined) => string} */
  const about = (key, attack, other) => {
    const name = room.scene?.members.find(({ id }) => id === other)?.name ?? who;
    return t(key, { attack: variant("attack", attack), who: name });
  };
  /** @type {(words: string, sound: string, hit?: {attack: string, cells?: typeof cells}) => void} */
  const tell = (words, sound, hit) => {
    room.news = { words, time: performance.now(), ...hit };
    speak(words);
    play(sound);
  };
  const hit = typeof change === "object" ? change.Attack : undefined;
  if (event === "landed" && isOwn && hit) {
    const kind = hit.attack.toLowerCase();
    tell(about(reshuffled ? "battle-hit-reshuffled" : `battle-hit-${kind}`, hit.attack, hit.from), `battle-${kind}`, {
      attack: hit.attack,
      cells,
    });
  } else if (event === "reshuffled" && isOwn) play("shuffle");
  else if (!attack) return;
  else if (event === "attacked" && isOwn) tell(about("battle-sent", attack, target), "battle-attack");
  else if (event === "cancelled" && isOwn) tell(about("battle-cancelled", attack, from), "battle-cancel");
  else if (event === "cancelled" && from === room.you)
    tell(about("battle-was-cancelled", attack, member ?? undefined), "miss");
  else if (event === "attacked" && target === room.you) {
    speak(about("battle-incoming", attack, member ?? undefined));
    play("battle-warning");
  }
}

/**
 * @param {Room} room
 * @param {Scene} scene
 */
export function followScene(room, scene) {
  const [before, { table }] = [room.scene, scene];
  const headline = before?.table.kind === "gomoku" && duelPrompt(room, before, before.table).headline;
  Object.assign(room, { scene, sceneTime: performance.now() });
  const hasEnded = before?.state === "playing" && scene.state === "finished";
  // The board of a new game, and the result of the last, must be in sight.
  if (before?.state !== scene.state) scrollTo(0, 0);
  if (hasEnded) state.question = null;
  if (table.kind === "race")
    return followBattle(room, table, before?.table.kind === "race" ? before.table : null, hasEnded);
  /** @param {Scene["table"] | undefined} shown */
  const stones = (shown) =>
    JSON.stringify(
      shown?.kind === "gomoku"
        ? [shown.position, shown.turn?.step]
        : shown?.kind === "class" && [shown.slide.position, shown.floor],
    );
  if (room.aim?.isSent || stones(before?.table) !== stones(table)) room.aim = null;
  if (table.kind === "gomoku") {
    const prompt = duelPrompt(room, scene, table);
    if (prompt.headline !== headline) speak(`${prompt.headline} ${prompt.detail}`);
    // A guest who has scrolled down to a choice must see the board again, unless they are typing.
    if (prompt.headline !== headline && !document.querySelector("input:focus")) scrollTo(0, 0);
    if (hasEnded) play(endingSound(room, table));
  } else if (stones(before?.table) !== stones(table)) {
    const { last, position } = table.slide;
    const color = last && position.board.stones[last];
    const isNew = color && (before?.table.kind !== "class" || before.table.slide.last !== last);
    if (isNew) speak(t("log-placed", { who: variant("color", color), point: last.toUpperCase() }));
    if (table.allowed.length > 0) speak(t("your-answer"));
    if (isNew || table.allowed.length > 0) play(isNew ? "stone" : "hint");
  }
}

/**
 * @param {Room} room
 * @param {Duel} duel
 */
function endingSound({ you }, { turn, players }) {
  const win = typeof turn?.step === "object" ? turn.step.Over?.Win : undefined;
  if (!win) return "draw";
  return players?.includes(you) && (win[0] === "Black") !== (turn?.black === you) ? "lose" : "win";
}

/**
 * @param {Room} room
 * @param {Battle} battle
 * @param {Battle | null} before
 * @param {boolean} hasEnded
 */
function followBattle(room, battle, before, hasEnded) {
  const own = battle.racers.find(({ member }) => member === room.you);
  const shown = own?.member ?? room.featured ?? battle.racers[0]?.member;
  const earlier = before?.racers.find(({ member }) => member === shown);
  for (const { points } of battle.lines.filter(({ member }) => member === shown)) {
    const faces = [points[0], points.at(-1)].map((cell) => (earlier && cell ? faceAt(earlier.grid, cell) : 0));
    room.lines = [...room.lines.slice(-2), { points, faces, time: performance.now() }];
    play("match", 2 * (own?.charge ?? 0));
    if (own) speak(t("page-matched", { count: own.pairs }));
  }
  if (!room.scene?.may.includes("take")) room.sent = [];
  if (hasEnded) play(own && !own.won ? "lose" : "win");
  if (!own) return;
  // The chosen tile may have slid away, been frozen or been reshuffled.
  const { chosen } = room;
  const isGone = chosen && earlier && faceAt(earlier.grid, chosen) !== faceAt(own.grid, chosen);
  if (isGone || hasEnded || own.blocked.some((cell) => sameCell(cell, chosen))) room.chosen = null;
  if (own.due !== null && own.due !== room.landed && send({ type: "land", due: own.due })) room.landed = own.due;
}

/**
 * The server has refused a move. In Gomoku that is only because the game had moved on.
 * @param {Room} room
 */
export function followRefusal(room) {
  room.aim = null;
  const [pair, table] = [room.sent.shift(), room.scene?.table];
  const own = table?.kind === "race" ? table.racers.find(({ member }) => member === room.you) : undefined;
  if (!pair?.[0] || !pair[1] || !own) return;
  room.chosen ??= pair[1];
  if (faceAt(own.grid, pair[0]) !== faceAt(own.grid, pair[1])) return play("select");
  room.news = { words: t("page-no-line"), time: performance.now() };
  speak(room.news.words);
  play("miss");
}

// Signs the guest in, takes them from room to room, and acts on the server's replies.

import { followEvent, followRefusal, followScene } from "./following.js";
import { key, recall, remember } from "./memory.js";
import { connect, disconnect, send } from "./socket.js";
import { play } from "./sounds.js";
import { ask, isPlaying, redraw, state, toast } from "./state.js";
import { t, variant } from "./words.js";

/** @import { Listing, Reply, Request } from "./protocol.js" */
/** @import { SavedSeat } from "./memory.js" */

/** @type {Record<string, NonNullable<typeof state.entrance>>} The errors that keep the guest out. */
const KEPT_OUT = {
  name_taken: { step: "name", why: "page-name-taken" },
  club_closed: { step: "name", why: "page-closed" },
  not_let_in: { step: "name", why: "page-not-let-in" },
  not_found: { step: "name", why: "page-no-member" },
  bad_text: { step: "name", why: "net-bad-text" },
  too_many_guesses: { step: "name", why: "net-guesses" },
  bad_invitation: { step: "code", why: "ask-invitation-badinvitation" },
  removed: { step: "stopped", why: "net-removed" },
  replaced: { step: "stopped", why: "page-elsewhere" },
  server_full: { step: "stopped", why: "net-server-full" },
  not_saved: { step: "stopped", why: "net-not-saved" },
};
/** @type {Record<string, string>} The messages for the errors that refuse one request. */
const REFUSED = {
  no_room: "net-no-room",
  room_full: "net-room-full",
  no_seat: "net-no-seat",
  server_full: "net-server-full",
  too_many_rooms: "net-many-rooms",
  too_many_guesses: "net-guesses",
  bad_text: "net-bad-text",
  host_gone: "net-host-gone-title",
  not_saved: "net-not-saved",
  muted: "denied-muted",
  tournament_full: "denied-tournamentfull",
  entries_closed: "denied-entriesclosed",
};

/** The errors that can answer a request for a room. */
const NO_ENTRY = [
  "no_room",
  "room_full",
  "no_seat",
  "server_full",
  "too_many_rooms",
  "too_many_guesses",
  "bad_text",
  "not_now",
];

const IN_A_ROOM = "in a room";

/** The code of the room that a link has asked for, until the guest is on their way there. */
let linked = "";
/** @type {Request | null} The request for a room that the server has yet to answer. */
let entering = null;
/** @type {Listing[]} The seats to which the guest was called on the way back to their own. */
let calls = [];
/** @type {SavedSeat | undefined} A seat that the guest has left while the server could not be told. */
let abandoned;

/**
 * Connects as the member who has this browser's key.
 * @param {{knocks?: boolean, invitation?: string}} way How to become a member who has lost their key.
 */
export function signIn({ knocks, invitation } = {}) {
  state.entrance = { step: "waiting" };
  const greeting = () => {
    const name = recall().name ?? "";
    if (!state.entrance) return { type: "hello", version: 1, name, key: key() };
    return knocks ? { type: "knock", name, key: key() } : { type: "hello", version: 1, name, key: key(), invitation };
  };
  const lost = () => {
    state.isConnected = false;
    if (state.entrance) state.entrance = { step: "waiting", why: "page-down" };
    redraw();
  };
  connect({ greeting, receive, lost });
  redraw();
}

/** @param {NonNullable<typeof state.entrance>} entrance */
export function stayOut(entrance) {
  disconnect();
  Object.assign(state, { entrance, isConnected: false, room: null, question: null });
  redraw();
}

/** Goes to the room whose code is at the end of the page's address. */
export function followLink() {
  linked = location.hash.slice(1).toUpperCase();
  goOn();
}

/**
 * Leaves any room, and enters the one that `request` leads to.
 * @param {Request} request
 */
export function enter(request) {
  if (state.room) send({ type: "leave" });
  entering = request;
  send(request);
}

export function leave() {
  const go = () => {
    if (state.isConnected) return send({ type: "leave" });
    abandoned = state.room ? { code: state.room.code, token: state.room.token } : undefined;
    showLobby();
  };
  if (state.room && isPlaying(state.room))
    ask({ title: t("ask-leave"), text: t("ask-leave-text"), verb: t("ask-leave-yes"), action: go });
  else go();
}

/** Asks for what the lobby shows, which the server does not send unasked. */
export function refresh() {
  if (!state.isConnected || state.room || document.hidden) return;
  send({ type: "list" });
  send(state.tournament ? { type: "tournament", tournament: state.tournament.id } : { type: "tournaments" });
}

/** @param {unknown} code The room that the guest is no longer in. */
function showLobby(code = state.room?.code) {
  const id = state.room?.terms?.board?.tournament;
  if (id) state.tournament = { id };
  // The seat that is stored may be another tab's.
  if (recall().seat?.code === code) remember({ seat: undefined });
  Object.assign(state, { room: null, question: null, listings: null, waiting: [] });
  history.replaceState(null, "", location.pathname);
  refresh();
  redraw();
}

/** @param {Reply} reply */
function receive(reply) {
  const { room } = state;
  switch (reply.type) {
    case "knocked":
      state.entrance = { step: "knocking", number: reply.number };
      break;
    case "welcome":
      return welcome(reply);
    case "joined":
      join(reply);
      break;
    case "event":
      if (room) followEvent(room, reply.entry);
      break;
    case "scene":
      if (room) followScene(room, reply.scene);
      goOn();
      break;
    case "dismissed":
      toast(variant("dismissed", reply.why));
      return showLobby();
    case "left":
      return showLobby();
    case "called":
      calls.push(reply.room);
      goOn();
      break;
    case "rooms":
      state.listings = reply.rooms;
      break;
    case "tournaments":
      state.tournaments = reply.tournaments;
      break;
    case "tournament":
      if (state.tournament?.id === reply.tournament.id) state.tournament.details = reply.tournament;
      break;
    case "error":
      fail(reply.code);
  }
  redraw();
}

/** @param {Extract<Reply, {type: "welcome"}>} reply */
function welcome({ member, chat_length }) {
  const seat = state.room ? { code: state.room.code, token: state.room.token } : (abandoned ?? recall().seat);
  Object.assign(state, { entrance: null, isConnected: true, you: member, chatLength: chat_length });
  remember({ name: member.name });
  calls = [];
  entering = seat ? (seat.token ? { type: "resume", ...seat } : { type: "join", code: seat.code, watch: true }) : null;
  if (entering) send(entering);
  else showLobby();
  if (abandoned) send({ type: "leave" });
  abandoned = undefined;
  goOn();
  redraw();
}

/** @param {Extract<Reply, {type: "joined"}>} reply */
function join({ you, token, room: { code, name, terms, unsaved, log } }) {
  // After a lost connection the old scene stays on the screen until the new one comes.
  const scene = state.room?.code === code ? state.room.scene : null;
  const sceneTime = state.room?.sceneTime ?? 0;
  const unmarked = { aim: null, chosen: null, sent: [], lines: [], news: null, featured: null, landed: null };
  state.room = { you, token, code, name, terms, isUnsaved: Boolean(unsaved), log, scene, sceneTime, ...unmarked };
  entering = null;
  remember({ seat: { code, token } });
  state.waiting = state.waiting.filter((call) => call.code !== code);
  // An entry of its own makes the browser's Back button lead to the lobby, and not off the page.
  history[history.state === IN_A_ROOM ? "replaceState" : "pushState"](IN_A_ROOM, "", `#${code}`);
  send({ type: "scenes", sleeps: true });
}

/**
 * Follows a link or a call, once it is known whether the guest is in the middle of a game.
 * @returns {void}
 */
function goOn() {
  if (!state.isConnected || document.hidden || entering || (state.room && !state.room.scene)) return;
  const call = linked ? undefined : calls.shift();
  const [code, board] = [linked || call?.code, call?.terms?.board];
  linked = "";
  if (!code) return;
  if (code === state.room?.code) return goOn();
  if (call) play("hint");
  if (call && state.room) state.waiting = [...state.waiting.filter((other) => other.code !== code), call];
  if (call && !board && call.open) toast(t("challenges-you", { name: call.players.join(", ") }));
  if (!call || (board && !(state.room && isPlaying(state.room)))) return moveTo(code);
  if (board) toast(t("ask-take-seat"));
  refresh();
  redraw();
  goOn();
}

/**
 * Goes to a room, after asking if that would lose a game.
 * @param {string} code
 */
export function moveTo(code) {
  const action = () => enter({ type: "join", code });
  if (!state.room || !isPlaying(state.room)) return action();
  ask({ title: t("ask-leave"), text: t("page-leave-this-game"), verb: t("ask-leave-yes"), action });
}

/** @param {string} code */
function fail(code) {
  const keptOut = KEPT_OUT[code];
  if (keptOut && (!state.isConnected || code === "removed" || code === "replaced")) return stayOut(keptOut);
  const request = NO_ENTRY.includes(code) ? entering : null;
  if (request) entering = null;
  if (request?.type === "join" && !request.watch && code === "room_full") return enter({ ...request, watch: true });
  if (request || code === "host_gone") showLobby(request?.code);
  const message = REFUSED[code];
  if (message) toast(t(message));
  else if (state.room && code === "refused") followRefusal(state.room);
  goOn();
}

document.addEventListener("visibilitychange", goOn);
addEventListener("popstate", () => {
  const code = state.room?.code;
  if (!code || !["", `#${code}`].includes(location.hash)) return;
  history.pushState(IN_A_ROOM, "", `#${code}`);
  leave();
});

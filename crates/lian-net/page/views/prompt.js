// The box that says what a room is waiting for, and what all games show before they start.

import { button, el } from "../dom.js";
import { leave } from "../session.js";
import { send } from "../socket.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Member, Scene } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/** @typedef {{headline: string, detail: string, choices?: Child[], isUrgent?: boolean, isResult?: boolean}} Prompt */

/** @param {Prompt} prompt */
export function promptBox({ headline, detail, choices, isUrgent, isResult }) {
  // The choices come first, because a small screen may end below them.
  const parts = [
    el(isResult ? "h2.result" : "h2", {}, headline),
    el("div.choices", {}, choices),
    el("p.small", {}, detail),
  ];
  return el(isUrgent ? "section.prompt.urgent" : "section.prompt", {}, parts);
}

/**
 * What the room waits for before its first game.
 * @param {Room} room
 * @param {Scene} scene
 * @returns {Prompt}
 */
export function beforeTheGame(room, scene) {
  const players = scene.members.filter(({ plays }) => plays);
  const [board, choices] = [room.terms?.board, [readyButton(room, scene, "ready")]];
  if (board && scene.state === "finished")
    return { headline: t("wins-by-forfeit", { who: players[0]?.name ?? "" }), detail: "", choices };
  if (players.length < 2)
    return {
      headline: t("waiting-for-opponent"),
      detail: t("page-invite", { code: room.code, link: location.href }),
      choices: [],
    };
  const detail = players.map((player) => `${player.name}: ${readiness(player)}`).join(" · ");
  const headline = board ? t("round-and-board", board) : t("battle-waiting");
  return { headline, detail: scene.table.kind === "race" ? t("battle-waiting-text") : detail, choices };
}

/** @param {Member} member */
export function readiness({ connected, ready, bird }) {
  return t(!connected ? "is-not-here" : ready || bird ? "is-ready" : "is-not-ready");
}

/**
 * The button that agrees to the next game. A tournament's board has none, and leads to the standings.
 * @param {Room} room
 * @param {Scene} scene
 * @param {string} label
 */
export function readyButton({ terms, you }, { state, may, members }, label) {
  if (terms?.board && state === "finished") return button(t("standings"), leave, "primary");
  if (members.filter(({ plays }) => plays).length < 2) return false;
  if (may.includes("ready")) return button(t(label), () => send({ type: "ready" }), "primary");
  return members.some(({ id, ready }) => id === you && ready) && button(t("waiting-for-others"), null);
}

/**
 * A player's name, with a note if they have left, are away, are a program, are the guest, or are no member.
 * @param {Room} room
 * @param {number | undefined} id
 * @param {string} name
 */
export function nameWithStatus({ scene, you }, id, name) {
  const member = scene?.members.find((member) => member.id === id);
  if (member?.bird) return name;
  if (!member?.connected) return t(member ? "name-away" : "name-left", { name });
  if (member.computer || id === you) return t(member.computer ? "name-computer" : "name-you", { name });
  return member.in_club ? name : t("name-visitor", { name });
}

// A room: its title, the parts that its game supplies, and the chat.

import { button, el } from "../dom.js";
import { leave, moveTo } from "../session.js";
import { send } from "../socket.js";
import { redraw, state } from "../state.js";
import { clockFace, t } from "../words.js";
import { battle } from "./battle.js";
import { chat } from "./chat.js";
import { duel } from "./duel.js";
import { lesson } from "./lesson.js";
import { preferences } from "./preferences.js";

/** @import { Child } from "../dom.js" */
/** @import { Listing, Scene } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/** @typedef {{game: string, players: Child, board: Child, prompt: Child, commands?: Child, rules?: string[]}} Parts */

/** @param {Room} room */
export function room(room) {
  const { scene, terms } = room;
  const parts = scene && partsOf(room, scene);
  const title = el(
    "div.grow",
    {},
    el("h1", {}, room.name),
    el("p.small.soft", {}, [room.code, terms?.rated && t("rated"), parts?.game].filter(Boolean).join(" · ")),
  );
  return el(
    `main.room.${scene?.table.kind}`,
    { "data-key": room.code },
    el("header", {}, el("div.row", {}, title, button(t("leave"), leave)), state.waiting.slice(-1).map(call)),
    parts?.players,
    el("div.table", {}, parts?.board),
    el(
      "div.panel",
      {},
      parts?.prompt,
      scene && absences(room, scene),
      room.isUnsaved && el("p.small.warning", {}, t("room-not-saved")),
      parts?.commands,
      chat(room),
      parts?.rules &&
        el(
          "details.small",
          {},
          el("summary", {}, t("page-rules")),
          parts.rules.map((words) => el("p", {}, words)),
        ),
      preferences(),
    ),
  );
}

/**
 * @param {Room} room
 * @param {Scene} scene
 * @returns {Parts}
 */
function partsOf(room, scene) {
  const { table } = scene;
  if (table.kind === "gomoku") return duel(room, scene, table);
  return table.kind === "race" ? battle(room, scene, table) : lesson(room, scene, table);
}

/**
 * @param {Room} room
 * @param {Scene} scene
 */
function absences({ sceneTime }, { members }) {
  const lines = members.map(({ name, grace }) => {
    const time = clockFace((grace ?? 0) - (performance.now() - sceneTime));
    return grace !== undefined && el("p.small.warning.ticks", {}, t("seat-kept", { who: name, time }));
  });
  return el("div.absences", {}, lines);
}

/**
 * A seat at a tournament's board, or a challenge, that waits in another room.
 * @param {Listing} listing
 */
function call({ code, terms, players }) {
  const decline = () => {
    send({ type: "decline", code });
    state.waiting = state.waiting.filter((other) => other.code !== code);
    redraw();
  };
  const words = terms?.board ? t("round-and-board", terms.board) : t("challenges-you", { name: players.join(", ") });
  const go = button(t(terms?.board ? "take-your-seat" : "accept"), () => moveTo(code), "primary");
  return el("div.row.call.small", {}, el("strong.grow", {}, words), go, !terms?.board && button(t("decline"), decline));
}

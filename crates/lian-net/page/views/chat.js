// The room's log of moves and chat, and the field for a message.

import { el, form } from "../dom.js";
import { send } from "../socket.js";
import { state } from "../state.js";
import { t, variant } from "../words.js";

/** @import { Entry } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/** @type {Record<string, string>} */
const EVENTS = {
  left: "log-left",
  dropped: "log-dropped",
  returned: "log-returned",
  ready: "log-ready",
  started: "log-started",
  dealt: "log-started",
  restarted: "log-restarted",
  asked_undo: "log-asked-undo",
  declined_undo: "log-declined-undo",
  undone: "log-undone",
  reshuffled: "log-reshuffled",
  finished: "log-won",
};
/** @type {Record<string, string>} */
const MOVES = { Place: "log-placed", Offer: "log-offered", Pick: "log-picked", Declare: "did-declare" };

/** @param {Room} room */
export function chat({ log, scene, you }) {
  // A tournament's player who comes for the first time returns to a seat that was kept.
  const firstLoss = log.findIndex(({ event }) => event === "dropped" || event === "restarted");
  const lines = log.map((entry, index) => {
    const line = (entry.event !== "returned" || (firstLoss >= 0 && index > firstLoss)) && logLine(entry);
    return line && el(entry.event === "said" ? "p.said" : "p", {}, line);
  });
  const field = { label: t("page-message"), verb: t("say"), most: state.chatLength };
  const isAside = scene?.state === "playing" && scene.members.some(({ id, plays }) => id === you && !plays);
  return el(
    "section.chat",
    {},
    el("div.log.small", { role: "region", "aria-label": t("room-log"), tabindex: 0 }, lines),
    form(field, (text) => state.isConnected && send({ type: "chat", text })),
    isAside && el("p.small.soft", {}, t("chat-aside")),
  );
}

/**
 * An entry in words, or nothing if the log leaves it out.
 * @param {Entry} entry
 */
export function logLine({ event, who, text, aside, plays, in_club, computer, action, head_start }) {
  const labelled = in_club || computer ? who : t("name-visitor", { name: who });
  if (event === "said") return t(aside ? "log-said-aside" : "log-said", { who: labelled, text: text ?? "" });
  if (event === "joined") return t(plays ? "log-joined" : "log-watches", { who: labelled });
  if (typeof action === "string") return variant("did", action, { who });
  const [move, value] = Object.entries(action ?? {})[0] ?? [];
  const message = move ? MOVES[move] : !head_start && EVENTS[event];
  return message && t(message, { who, point: String(value).toUpperCase(), count: Number(value) });
}

// The parts of a room that belong to a game of Gomoku.

import { confirmButton, stoneBoard } from "../boards/stones.js";
import { button, el, picture } from "../dom.js";
import { send } from "../socket.js";
import { ask, sinceScene } from "../state.js";
import { clockFace, rulesInWords, t, variant } from "../words.js";
import { act, duelPrompt, stepOf, zoneInWords } from "./duel-prompt.js";
import { nameWithStatus, promptBox } from "./prompt.js";

/** @import { Choice, PointMark } from "../boards/stones.js" */
/** @import { Duel, Point, Scene } from "../protocol.js" */
/** @import { Room } from "../state.js" */

const LAST_SECONDS = 20;

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Duel} duel
 * @returns {import("./room.js").Parts}
 */
export function duel(room, scene, duel) {
  const [choice, prompt] = [choiceOf(room, duel), duelPrompt(room, scene, duel)];
  const victory = stepOf(duel).Over?.Win?.[1];
  /** @type {[Point, PointMark][]} */
  const marks = [
    ...duel.forbidden.map(
      ([point]) => /** @type {[Point, PointMark]} */ ([point, { look: "forbidden", words: t("page-is-forbidden") }]),
    ),
    ...duel.offers.map(
      (point, index) =>
        /** @type {[Point, PointMark]} */ ([
          point,
          { look: "offer", words: t("page-offered"), label: String.fromCharCode(65 + index) },
        ]),
    ),
  ];
  const five = typeof victory === "object" ? victory.Five : undefined;
  const zone = duel.in_opening && Boolean(stepOf(duel).Place);
  const confirm = choice.points.size > 0 && confirmButton(room, choice);
  return {
    game: rulesInWords(duel.rules),
    players:
      duel.players &&
      el(
        "div.players",
        {},
        duel.players.map((id, index) => seat(room, scene, duel, id, index)),
      ),
    board: stoneBoard(
      room,
      { position: duel.position, last: duel.last, marks: new Map(marks), five, showsZone: zone },
      choice,
    ),
    prompt: promptBox({ ...prompt, choices: [confirm, ...(prompt.choices ?? [])] }),
    rules: [
      rulesInWords(duel.rules),
      t(`rule-${duel.rules.rule.toLowerCase()}-text`),
      t(`opening-${duel.rules.opening.toLowerCase()}-text`),
      duel.rules.rule === "Renju" ? t(`fouls-${duel.rules.fouls.toLowerCase()}-text`) : "",
    ],
    commands: duel.allowed.includes("Resign") && commands(scene, duel),
  };
}

/**
 * The points that the guest can choose now.
 * @param {Room} room
 * @param {Duel} duel
 * @returns {Choice}
 */
function choiceOf({ you }, duel) {
  const actions = duel.allowed.flatMap((action) => (typeof action === "string" ? [] : Object.entries(action)));
  const moves = actions.filter(([kind]) => kind !== "Declare");
  const [kind, step] = [moves[0]?.[0] ?? "Place", stepOf(duel)];
  /** @param {Point} point */
  const warning = (point) => {
    const foul = duel.forbidden.find(([forbidden]) => forbidden === point)?.[1];
    return (
      foul &&
      t("refused-foul", {
        point: point.toUpperCase(),
        foul: variant("foul", foul),
        why: t(`foul-${foul.toLowerCase()}-text`),
      })
    );
  };
  /** @param {Point} point */
  const refusal = (point) => {
    if (!duel.players?.includes(you) || step.Over) return "";
    if (duel.turn?.member !== you) return t("refused-not-your-turn");
    if (step.Place) return warning(point) || t("refused-zone", { zone: zoneInWords(step.Place.zone) });
    if (step.Offer) return warning(point) || t("page-same-shape");
    return t(duel.turn.step === "Pick" ? "refused-not-offered" : "refused-not-now");
  };
  const points = new Set(moves.map(([, point]) => String(point)));
  return {
    points,
    verb: kind,
    refusal,
    warning: (point) => warning(point) && `${warning(point)} ${t("page-foul-loses")}`,
    request: (point) => ({ type: "act", action: { [kind]: point } }),
  };
}

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Duel} duel
 * @param {number} id
 * @param {number} index
 */
function seat(room, { state, members }, { turn, names }, id, index) {
  const [color, isActing] = [turn?.black === id ? "black" : "white", state === "playing" && turn?.member === id];
  const [clock, wins] = [turn?.clocks?.[index], members.find((member) => member.id === id)?.wins];
  const left = (clock ?? 0) - (isActing ? sinceScene(room) : 0);
  return el(
    isActing ? "div.player.acting" : "div.player",
    {},
    picture(`themes/spring-garden/${color}-stone`, "", variant("color", color)),
    el("span.grow.name", {}, nameWithStatus(room, id, names[index] ?? "")),
    wins ? el("span.wins", {}, String(wins)) : null,
    clock !== undefined &&
      el(
        `strong.${isActing ? "ticks" : ""}.${left < LAST_SECONDS * 1000 ? "warning" : ""}`,
        { role: "timer" },
        clockFace(left),
      ),
  );
}

/**
 * @param {Scene} scene
 * @param {Duel} duel
 */
function commands({ may }, { allowed }) {
  /** @type {(key: string, verb: string, text: string, action: string) => () => void} */
  const confirm = (key, verb, text, action) => () =>
    ask({ title: t(key), text: t(text), verb: t(verb), action: act(action) });
  return el(
    "div.choices.commands",
    {},
    button(t("undo"), may.includes("ask_undo") && (() => send({ type: "ask_undo" }))),
    button(t("pass"), allowed.includes("Pass") && confirm("page-ask-pass", "pass", "page-ask-pass-text", "Pass")),
    button(t("offer-draw"), allowed.includes("OfferDraw") && act("OfferDraw")),
    button(t("resign"), confirm("ask-resign", "ask-resign-yes", "ask-resign-text-you", "Resign")),
  );
}

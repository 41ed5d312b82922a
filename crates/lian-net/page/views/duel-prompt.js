// Says in plain words who has to do what in a game of Gomoku, with a button for each choice.

import { button } from "../dom.js";
import { send } from "../socket.js";
import { t, variant } from "../words.js";
import { beforeTheGame, readyButton } from "./prompt.js";

/** @import { Action, Duel, Outcome, Scene, Step, Zone } from "../protocol.js" */
/** @import { Room } from "../state.js" */
/** @import { Prompt } from "./prompt.js" */

/** @param {Action} action */
export function act(action) {
  return () => void send({ type: "act", action });
}

/**
 * @param {Duel} duel
 * @returns {Step}
 */
export function stepOf({ turn }) {
  return typeof turn?.step === "object" ? turn.step : {};
}

/** @param {Zone} zone */
export function zoneInWords(zone) {
  if (zone === "Anywhere") return t("zone-anywhere");
  if (zone.Within === 1) return t("zone-centre");
  return t(zone.Within ? "zone-within" : "zone-outside", { side: zone.Within ?? zone.Outside ?? 0 });
}

/**
 * A message about a player, in its form for "you" if that is the guest.
 * @param {Room} room
 * @param {Duel} duel
 * @param {string} key
 * @param {number | undefined} id
 */
function about({ you }, { players, names }, key, id) {
  return id === you ? t(`${key}-you`) : t(key, { who: names[players?.indexOf(id ?? 0) ?? 0] ?? "" });
}

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Duel} duel
 * @returns {Prompt}
 */
export function duelPrompt(room, scene, duel) {
  const { turn, allowed, undo_asked_by: asker, draw_offered_by: offerer } = duel;
  const outcome = stepOf(duel).Over;
  if (!turn) return beforeTheGame(room, scene);
  if (outcome) {
    const { headline, detail } = result(room, duel, outcome);
    const eager = scene.members.find(({ id, ready }) => ready && id !== room.you);
    const wish = eager ? t("page-wants-rematch", { who: eager.name }) : "";
    return { headline, detail: `${detail} ${wish}`, isResult: true, choices: [readyButton(room, scene, "rematch")] };
  }
  if (scene.held) return { headline: t("battle-held"), detail: t("log-restarted") };
  /** @type {(yes: () => void, no: () => void) => Pick<Prompt, "choices" | "isUrgent">} */
  const answers = (yes, no) => ({ choices: [button(t("accept"), yes), button(t("decline"), no)], isUrgent: true });
  if (asker === room.you) return { headline: t("page-asked-undo"), detail: t("prompt-wait") };
  if (asker !== null) {
    /** @param {boolean} accept */
    const answer = (accept) => () => send({ type: "answer_undo", accept });
    const who = scene.members.find(({ id }) => id === asker)?.name ?? "";
    return {
      headline: t("asks-undo", { who }),
      detail: t("asks-undo-text"),
      ...(scene.may.includes("answer_undo") && answers(answer(true), answer(false))),
    };
  }
  const offer = offerer !== null && about(room, duel, "offers-draw", offerer);
  if (offer && allowed.includes("AcceptDraw"))
    return { headline: offer, detail: t("prompt-draw-you"), ...answers(act("AcceptDraw"), act("DeclineDraw")) };
  const [verb, detail, choices] = task(duel, turn.black === turn.member);
  const headline = about(room, duel, verb, turn.member);
  if (turn.member === room.you) return { headline, detail, choices, isUrgent: true };
  return { headline, detail: offer || t(duel.players?.includes(room.you) ? "prompt-wait" : "page-watching") };
}

/**
 * The key of the step's headline, its instructions, and its buttons.
 * @param {Duel} duel
 * @param {boolean} isBlack Whether the player who has to act holds Black.
 * @returns {[string, string, Prompt["choices"]]}
 */
function task(duel, isBlack) {
  const { Place: place, Choose: choose, Declare: declare, Offer: offer } = stepOf(duel);
  if (choose) {
    const [held, other] = (isBlack ? ["black", "white"] : ["white", "black"]).map((color) => ({
      color: variant("color", color),
    }));
    const detail = [
      t("prompt-choose", { next: variant("color", duel.position.to_move) }),
      choose.or && t(`choose-${choose.or.toLowerCase()}-text`),
    ];
    const third = choose.or && button(variant("choose", choose.or), act(choose.or));
    return [
      "to-choose",
      detail.join(" "),
      [button(t("keep-color", held), act("Keep")), button(t("take-color", other), act("Swap")), third],
    ];
  }
  if (declare) {
    const counts = duel.allowed.flatMap((action) =>
      typeof action === "object" ? [button(String(action.Declare), act(action), "narrow")] : [],
    );
    return ["to-declare", t("prompt-declare"), counts];
  }
  if (offer) return ["to-offer", t("page-offers", { marked: duel.offers.length, total: offer.total }), []];
  if (!place) return ["to-pick", t("prompt-pick"), []];
  if (duel.in_opening) {
    return [
      "to-move",
      t("prompt-place", {
        number: duel.moves + 1,
        color: variant("stone", place.color),
        zone: zoneInWords(place.zone),
      }),
      [],
    ];
  }
  if (duel.allowed.includes("Claim")) return ["to-move", t("prompt-claim"), [button(t("claim"), act("Claim"))]];
  const hasPassed = duel.moves > 0 && !duel.last;
  return ["to-move", t(hasPassed ? "prompt-passed" : duel.forbidden.length > 0 ? "page-forbidden" : "page-aim"), []];
}

/**
 * @param {Room} room
 * @param {Duel} duel
 * @param {Outcome} outcome
 * @returns {Prompt}
 */
function result(room, duel, { Win: win, Draw: draw }) {
  if (!win) return { headline: t("drawn"), detail: variant("drawn", draw ?? "") };
  const [color, victory] = win;
  /** @param {boolean} hasWon */
  const player = (hasWon) => duel.players?.find((id) => ((id === duel.turn?.black) === (color === "Black")) === hasWon);
  const headline = about(room, duel, "wins", player(true));
  if (typeof victory === "string")
    return { headline, detail: about(room, duel, `by-${victory.toLowerCase()}`, player(false)) };
  const { Foul: foul } = victory;
  return {
    headline,
    detail: foul ? t("by-foul", { point: foul[0].toUpperCase(), foul: variant("foul", foul[1]) }) : t("by-five"),
  };
}

// The parts of a room that belong to a class board.

import { confirmButton, stoneBoard } from "../boards/stones.js";
import { t, variant } from "../words.js";
import { promptBox } from "./prompt.js";

/** @import { Choice, PointMark } from "../boards/stones.js" */
/** @import { Lesson, Mark, Scene } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/** @type {Record<string, string>} */
const SHAPES = { circle: "○", cross: "✕", square: "□", triangle: "△" };

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Lesson} lesson
 * @returns {import("./room.js").Parts}
 */
export function lesson(room, scene, lesson) {
  const { slide, allowed, answer } = lesson;
  const marks = new Map(slide.marks.map(([point, mark]) => [point, pointMark(mark)]));
  const own = `stone.aimed.answer.${slide.position.to_move.toLowerCase()}`;
  if (answer) marks.set(answer, { look: own, words: t("answered"), label: marks.get(answer)?.label });
  /** @type {Choice} */
  const choice = { points: new Set(allowed), verb: "Answer", request: (point) => ({ type: "answer", point }) };
  const [headline, detail] = words(room, scene, lesson);
  return {
    game: t("pupil-count", { count: scene.members.filter(({ plays }) => !plays).length }),
    players: null,
    board: stoneBoard(room, { ...slide, marks }, choice),
    prompt: promptBox({
      headline,
      detail,
      choices: [allowed.length > 0 && confirmButton(room, choice)],
      isUrgent: allowed.length > 0 && !answer,
    }),
  };
}

/**
 * @param {Mark} mark
 * @returns {PointMark}
 */
function pointMark(mark) {
  const label = typeof mark === "string" ? (SHAPES[mark] ?? "?") : String(mark.label ?? mark.answers);
  return { look: "label", words: t("page-mark", { label }), label };
}

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Lesson} lesson
 * @returns {[string, string]}
 */
function words({ you }, { members }, { slide, floor, answer }) {
  const toMove = t("class-to-move", { color: variant("color", slide.position.to_move) });
  if (!members.some(({ plays }) => plays)) return [t("lesson-over"), ""];
  if (floor === "teacher") return [t("follow-teacher"), toMove];
  if (floor !== "everyone" && floor.pupil !== you)
    return [t("pupil-moves", { name: members.find(({ id }) => id === floor.pupil)?.name ?? "" }), toMove];
  return answer ? [t("answered"), t("page-change-answer")] : [t("your-answer"), toMove];
}

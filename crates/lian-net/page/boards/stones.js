// A Gomoku board, on which a point is first aimed at and then confirmed.

import { button, el } from "../dom.js";
import { send } from "../socket.js";
import { play } from "../sounds.js";
import { redraw, speak, state, toast } from "../state.js";
import { t, variant } from "../words.js";
import { grid } from "./grid.js";

/** @import { Cell, Point, Position, Request } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/**
 * @typedef {{look: string, words: string, label?: string}} PointMark
 * @typedef {{position: Position, last: Point | null, marks: Map<Point, PointMark>, five?: {from: Point, to: Point},
 *   showsZone?: boolean}} Diagram
 * @typedef {object} Choice The points that the guest can choose.
 * @property {Set<Point>} points
 * @property {string} verb What choosing one does, such as "Place".
 * @property {(point: Point) => Request} request
 * @property {(point: Point) => string} [refusal] Why another point cannot be chosen.
 * @property {(point: Point) => string | undefined} [warning] What is wrong with one that can.
 */

/** A finger that bounces must not confirm its own aim. */
const BOUNCE = 250;

// In Safari, a click does not say what made it.
let isFinger = false;
addEventListener("pointerdown", ({ pointerType }) => {
  isFinger = pointerType === "touch";
});

/**
 * @param {Room} room
 * @param {Diagram} diagram
 * @param {Choice} choice
 */
export function stoneBoard(room, { position, last, marks, five, showsZone }, choice) {
  const { size, stones } = position.board;
  /** @param {Cell} cell */
  const pointAt = ([row, column]) => String.fromCharCode(97 + column) + (size - row);
  /** @param {Point} point */
  const centre = (point) => [point.charCodeAt(0) - 96.5, size - Number(point.slice(1)) + 0.5];
  const [aim, next] = [room.aim?.point, position.to_move.toLowerCase()];
  /** @param {Cell} cell */
  const describe = (cell) => {
    const point = pointAt(cell);
    const [color, mark] = [stones[point], marks.get(point)];
    const words = [
      point.toUpperCase(),
      color ? variant("color", color) : t("page-empty"),
      point === last && t("page-last"),
      mark?.words,
    ];
    const ghost = point === aim && `span.stone.${next}.${room.aim?.isSent ? "" : "aimed"}`;
    const stone = color ? `span.stone.${color.toLowerCase()}.${point === last ? "last" : ""}` : ghost;
    return {
      label: words.filter(Boolean).join(", "),
      look: showsZone && choice.points.has(point) && choice.points.size < (size * size) / 2 ? "zone" : "",
      isChosen: point === aim,
      content: [
        stone && el(stone),
        mark && el(`span.mark.${mark.look}`, { style: { length: mark.label?.length ?? 1 } }, mark.label),
      ],
    };
  };
  /** @type {(cell: Cell, event: UIEvent) => void} */
  const press = (cell, event) => {
    const point = pointAt(cell);
    const isBounce = event.type === "click" && isFinger && performance.now() - (room.aim?.time ?? 0) < BOUNCE;
    if (room.aim?.isSent || stones[point]) return;
    if (point === aim) return isBounce || confirm(room, choice);
    room.aim = choice.points.has(point) ? { point, time: performance.now(), isSent: false } : null;
    const note = room.aim ? choice.warning?.(point) : choice.refusal?.(point);
    if (note) toast(note);
    if (room.aim) speak(`${confirmLabel(choice, point)}?`);
    if (room.aim || note) play(room.aim ? "select" : "miss");
  };
  const [x, y] = aim && !room.aim?.isSent ? centre(aim) : [];
  const viewBox = `0 0 ${size} ${size}`;
  return el(
    "div.goban",
    { style: { rows: size, columns: size } },
    coordinates(size),
    el(
      "svg",
      { viewBox, "aria-hidden": "true" },
      ruling(size),
      x !== undefined && el("path.sights", { d: `M0 ${y}H${size}M${x} 0V${size}` }),
    ),
    grid([size, size], describe, press),
    five &&
      el(
        "svg",
        { viewBox, "aria-hidden": "true" },
        el("path.five", { d: `M${centre(five.from)}L${centre(five.to)}`, pathLength: 1 }),
      ),
  );
}

/** @param {number} size */
function ruling(size) {
  const lines = Array.from(
    { length: size },
    (_, line) => `M.5 ${line + 0.5}H${size - 0.5}M${line + 0.5} .5V${size - 0.5}`,
  );
  const [near, middle] = [size < 13 ? 2.5 : 3.5, Math.floor(size / 2) + 0.5];
  const corners = [near, size - near].flatMap((x) => [near, size - near].map((y) => `M${x} ${y}h0`));
  const stars = size % 2 ? [...corners, `M${middle} ${middle}h0`] : corners;
  return [el("path.lines", { d: lines.join("") }), el("path.stars", { d: stars.join("") })];
}

/** @param {number} size */
function coordinates(size) {
  /** @type {(look: string, label: (index: number) => string) => Element} */
  const edge = (look, label) =>
    el(
      `div.${look}`,
      { "aria-hidden": "true" },
      Array.from({ length: size }, (_, index) => el("span", {}, label(index))),
    );
  return [
    edge("letters", (index) => String.fromCharCode(65 + index)),
    edge("numbers", (index) => String(size - index)),
  ];
}

/**
 * @param {Choice} choice
 * @param {Point} point
 */
function confirmLabel({ verb }, point) {
  return variant("page-confirm", verb, { point: point.toUpperCase() });
}

/**
 * @param {Room} room
 * @param {Choice} choice
 */
export function confirmButton(room, choice) {
  const { aim } = room;
  return button(
    confirmLabel(choice, aim?.point ?? "…"),
    aim && !aim.isSent && state.isConnected && (() => confirm(room, choice)),
    "primary.confirm",
  );
}

/**
 * @param {Room} room
 * @param {Choice} choice
 */
function confirm({ aim }, { request }) {
  if (aim && state.isConnected) aim.isSent = send(request(aim.point));
  redraw();
}

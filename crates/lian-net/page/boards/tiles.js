// A board of tiles, large or as a miniature.

import { el, picture } from "../dom.js";
import { send } from "../socket.js";
import { play } from "../sounds.js";
import { speak, state } from "../state.js";
import { t, variant } from "../words.js";
import { faceAt, rowsOf, sameCell, specialAt } from "./cells.js";
import { grid } from "./grid.js";

/** @import { Cell, Grid, Racer } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/** A tile's height, if its width is 1. */
const TILE_HEIGHT = 1.14;
/** For how many milliseconds a match's line, and an attack that has landed, are kept on the page. */
const EFFECT_TIME = 1000;
/** @type {Record<string, string>} */
const SPECIALS = { Ice: "ice", Lock: "padlock", Key: "key", Fuse: "firecracker", Hidden: "hidden", Gift: "gift" };

/**
 * @param {Room} room
 * @param {Racer} racer
 * @param {{isOwn: boolean, countdown: number}} mode `isOwn` is whether the board takes the guest's pairs.
 */
export function tileBoard(room, racer, { isOwn, countdown }) {
  const [rows, columns] = [rowsOf(racer.grid).length, rowsOf(racer.grid)[0]?.length ?? 0];
  /** @param {{time: number} | null} effect */
  const isFresh = (effect) => effect !== null && performance.now() - effect.time < EFFECT_TIME;
  const hit = isFresh(room.news) && room.news?.attack ? room.news : null;
  /** @param {Cell} cell */
  const describe = (cell) => {
    const isChosen = [room.chosen, ...room.sent.flat()].some((other) => sameCell(cell, other));
    const [words, content] = contentOf(racer.grid, cell, isChosen);
    const label = t("page-cell", { content: words, row: cell[0] + 1, column: cell[1] + 1 });
    return { label, isChosen, content, look: hit?.cells?.some((other) => sameCell(cell, other)) ? "hit" : "" };
  };
  return el(
    `div.tray.${racer.incoming.length > 0 ? "threatened" : ""}.${hit?.attack === "Mirror" ? "flipped" : ""}`,
    { style: { rows, columns } },
    grid([rows, columns], describe, (cell) => isOwn && state.isConnected && choose(room, racer, cell)),
    el(
      "div.effects",
      { "aria-hidden": "true" },
      room.lines.map((line) => isFresh(line) && matchLine(line, [rows, columns])),
    ),
    hit && el("div.splash", { "data-key": hit.time }, picture(`illustrations/attacks/${hit.attack?.toLowerCase()}`)),
    countdown > 0 && el("strong.countdown", { "data-key": countdown, role: "timer" }, String(countdown)),
  );
}

/**
 * What a cell holds, in words and in pictures.
 * @param {Grid} grid
 * @param {Cell} cell
 * @param {boolean} isChosen
 * @returns {[string, Element[]]}
 */
function contentOf(grid, cell, isChosen) {
  const [face, special] = [faceAt(grid, cell), specialAt(grid, cell)];
  if (face === 0) return [t("page-empty"), []];
  if (face < 0)
    return face === -1
      ? [t("page-wall"), [picture("themes/spring-garden/wall")]]
      : [t("special-crate"), [picture("themes/light/crate")]];
  if (special?.kind === "Hidden" && !isChosen)
    return [t("special-hidden"), [picture("themes/spring-garden/tile-back"), picture("themes/light/hidden")]];
  const [name, tile] = tileOf(face);
  if (!special || special.kind === "Hidden") return [name, [tile]];
  const fuse = special.matches === undefined ? [] : [el("span.badge.fuse", {}, String(special.matches))];
  return [
    [name, variant("special", special.kind), special.matches].filter(Boolean).join(", "),
    [tile, picture(`themes/light/${SPECIALS[special.kind]}`), ...fuse],
  ];
}

/**
 * A face's name and tile. A level with more faces than the set has shows them again, with a number.
 * @param {number} face
 * @returns {[string, Element]}
 */
function tileOf(face) {
  const { faces } = state.content;
  const [path, round] = [faces[(face - 1) % faces.length]?.replace(".svg", "") ?? "", Math.ceil(face / faces.length)];
  const name = t("page-face", { face: path.split("/").at(-1) ?? "" });
  const badge = round > 1 && el("span.badge", {}, String(round));
  return [
    badge ? `${name} ${round}` : name,
    el("span.tile", { "data-key": face }, picture(`tilesets/${path}`, "face"), badge),
  ];
}

/**
 * Chooses a tile. The server says whether two tiles make a pair.
 * @param {Room} room
 * @param {Racer} racer
 * @param {Cell} cell
 */
function choose(room, { grid, blocked }, cell) {
  const { chosen } = room;
  if (faceAt(grid, cell) <= 0 || room.sent.flat().some((other) => sameCell(cell, other))) return;
  if (blocked.some((other) => sameCell(cell, other))) {
    room.news = {
      words: t(specialAt(grid, cell)?.kind === "Lock" ? "tile-locked" : "tile-frozen"),
      time: performance.now(),
    };
    speak(room.news.words);
    return play("miss");
  }
  room.chosen = chosen ? null : cell;
  if (!chosen || sameCell(cell, chosen)) return play("select");
  if (send({ type: "take", pair: [chosen, cell] })) room.sent.push([chosen, cell]);
}

/**
 * A match's line, with its two tiles fading at the ends.
 * @param {Room["lines"][number]} line
 * @param {Cell} size
 */
function matchLine({ points, faces, time }, [rows, columns]) {
  /** @type {(index: number, count: number) => number} A corner outside the board lies on the tray's rim. */
  const middle = (index, count) => Math.max(-0.16, Math.min(count + 0.16, index + 0.5));
  const corners = points
    .map(([row, column]) => `${middle(column, columns)},${middle(row, rows) * TILE_HEIGHT}`)
    .join(" ");
  const ghosts = [points[0], points.at(-1)].map((cell, end) => {
    const face = faces[end] ?? 0;
    return cell && face > 0 && el("div.ghost", { style: { row: cell[0], column: cell[1] } }, tileOf(face)[1]);
  });
  const strokes = ["glow", "core"].map((look) => el(`polyline.${look}`, { points: corners }));
  return el(
    "div.match",
    { "data-key": time },
    ghosts,
    el("svg", { viewBox: `0 0 ${columns} ${rows * TILE_HEIGHT}` }, strokes),
  );
}

/** @param {Grid} grid */
export function miniature(grid) {
  const rows = rowsOf(grid);
  const squares = rows.flatMap((cells, row) =>
    cells.map((face, column) => (face > 0 ? `M${column} ${row}h.82v.82h-.82z` : "")),
  );
  return el(
    "svg.miniature",
    { viewBox: `-.5 -.5 ${(rows[0]?.length ?? 0) + 0.8} ${rows.length + 0.8}`, "aria-hidden": "true" },
    el("path", { d: squares.join("") }),
  );
}

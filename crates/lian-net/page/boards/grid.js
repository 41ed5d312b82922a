// The cells of a board, for a finger, a mouse, the arrow keys and a screen reader alike.

import { el } from "../dom.js";
import { redraw, state } from "../state.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Cell } from "../protocol.js" */

/** @typedef {{label: string, look?: string, isChosen?: boolean, content?: Child[]}} CellView */

/** @type {Record<string, Cell>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -99],
  End: [0, 99],
};

/** The size of the board that the cursor was last on. */
let cursorBoard = "";

/**
 * @param {Cell} size The numbers of rows and columns.
 * @param {(cell: Cell) => CellView} describe
 * @param {(cell: Cell, event: UIEvent) => void} press
 */
export function grid([rows, columns], describe, press) {
  if (cursorBoard !== `${rows} ${columns}`) state.cursor = [Math.floor(rows / 2), Math.floor(columns / 2)];
  cursorBoard = `${rows} ${columns}`;
  /** @type {(row: number, column: number) => Element} */
  const cell = (row, column) => {
    const { label, look, isChosen, content } = describe([row, column]);
    const tabindex = row === state.cursor[0] && column === state.cursor[1] ? 0 : -1;
    return el(
      `div.cell.${look ?? ""}`,
      { role: "gridcell", "aria-label": label, "aria-selected": isChosen && "true", tabindex },
      content,
    );
  };
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const target = /** @type {Element} */ (event.target).closest(".cell");
    if (!target?.parentElement) return;
    state.cursor = [placeOf(target.parentElement), placeOf(target)];
    press(state.cursor, event);
    redraw();
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = STEPS[event.key];
    if (step) {
      const [row, column] = [within(state.cursor[0] + step[0], rows), within(state.cursor[1] + step[1], columns)];
      state.cursor = [row, column];
      const target = /** @type {Element} */ (event.currentTarget).children[row]?.children[column];
      if (target instanceof HTMLElement) target.focus();
    } else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) press(state.cursor, event);
    event.preventDefault();
    redraw();
  };
  const lines = Array.from({ length: rows }, (_, row) =>
    el(
      "div",
      { role: "row" },
      Array.from({ length: columns }, (_, column) => cell(row, column)),
    ),
  );
  return el("div.grid", { role: "grid", "aria-label": t("board"), on: { onclick, onkeydown } }, lines);
}

/** @param {Element} element */
function placeOf(element) {
  return [...(element.parentElement?.children ?? [])].indexOf(element);
}

/**
 * @param {number} index
 * @param {number} count
 */
function within(index, count) {
  return Math.max(0, Math.min(count - 1, index));
}

// With no control in focus, an arrow key leads to the board.
addEventListener("keydown", (event) => {
  const cursor = document.querySelector(".grid [tabindex='0']");
  if (event.target !== document.body || !event.key.startsWith("Arrow") || !(cursor instanceof HTMLElement)) return;
  event.preventDefault();
  cursor.focus();
});

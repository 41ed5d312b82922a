// Reads a grid of tiles as the protocol writes it.

/** @import { Cell, Grid } from "../protocol.js" */

/** @param {Grid} grid */
export function rowsOf(grid) {
  return Array.isArray(grid) ? grid : grid.rows;
}

/**
 * A face's number from 1, or 0 for an empty cell, -1 for a wall and -2 for a crate.
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function faceAt(grid, [row, column]) {
  return rowsOf(grid)[row]?.[column] ?? 0;
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function specialAt(grid, cell) {
  return Array.isArray(grid) ? undefined : grid.specials.find(({ at }) => sameCell(at, cell));
}

/**
 * @param {Cell} a
 * @param {Cell | null} b
 */
export function sameCell(a, b) {
  return a[0] === b?.[0] && a[1] === b[1];
}

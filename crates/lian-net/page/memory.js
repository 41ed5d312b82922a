// What the browser keeps between visits: the guest's key, name, seat and choices.

/**
 * @typedef {{code: string, token: string | null}} SavedSeat A spectator has no token.
 * @typedef {{key?: string, name?: string, seat?: SavedSeat, language?: string, isSilent?: boolean}} Memory
 */

// Two servers can share one site, under different paths.
const ITEM = `lian ${new URL(".", location.href).pathname}`;

/** @type {Memory} */
let memory = {};

/** @returns {Readonly<Memory>} */
export function recall() {
  try {
    // Another tab may have changed it.
    memory = JSON.parse(localStorage.getItem(ITEM) ?? "null") ?? memory;
  } catch {
    // A browser that blocks storage remembers only until the tab is closed.
  }
  return memory;
}

/** @param {Memory} changes */
export function remember(changes) {
  memory = { ...recall(), ...changes };
  try {
    localStorage.setItem(ITEM, JSON.stringify(memory));
  } catch {
    // As above.
  }
}

/** The secret by which the club knows this browser. */
export function key() {
  const random = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const key = recall().key ?? random();
  remember({ key });
  return key;
}

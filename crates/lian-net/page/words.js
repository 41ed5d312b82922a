// The game's messages in the guest's language. The server sends its Fluent files as JSON.

import { recall } from "./memory.js";

/**
 * @typedef {string | {argument: string} | {message: string}
 *   | {by: string, cases: Record<string, Part[]>, otherwise: string}} Part
 * @typedef {Record<string, string | number>} Arguments
 */

/** @type {Record<string, Part[]>} */
let messages = {};
export let language = "en";

export async function loadWords() {
  const known = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag === "en" || tag === "zh");
  const wanted = recall().language ?? known ?? "en";
  messages = await (await fetch(`words/${wanted}.json`)).json();
  language = wanted;
  document.documentElement.lang = wanted === "zh" ? "zh-Hans" : wanted;
}

/**
 * @param {string} key
 * @param {Arguments} values
 * @returns {string}
 */
export function t(key, values = {}) {
  const parts = messages[key];
  if (!parts) console.error(`there is no message ${key}`);
  return parts ? join(parts, values) : key;
}

/**
 * @param {Part[]} parts
 * @param {Arguments} values
 * @returns {string}
 */
function join(parts, values) {
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    if ("argument" in part) return String(values[part.argument]);
    if ("message" in part) return t(part.message, values);
    const value = values[part.by] ?? "";
    const plural = typeof value === "number" ? new Intl.PluralRules(language).select(value) : "";
    return join(part.cases[value] ?? part.cases[plural] ?? part.cases[part.otherwise] ?? [], values);
  });
  return texts.join("");
}

/**
 * The name of one of the protocol's values, such as `variant("rule", "Renju")`.
 * @param {string} group
 * @param {string} value
 * @param {Arguments} values
 */
export function variant(group, value, values = {}) {
  return t(`${group}-${value.toLowerCase().replaceAll("_", "")}`, values);
}

/** @param {import("./protocol.js").Name} name */
export function local(name) {
  return typeof name === "string" ? name : (name[language] ?? name.en ?? Object.values(name)[0] ?? "");
}

/** @param {number} millis */
export function clockFace(millis) {
  const seconds = Math.ceil(Math.max(0, millis) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {import("./protocol.js").Rules} rules */
export function rulesInWords({ rule, size, opening, clock }) {
  const { Game: game, Move: move } = clock === "None" ? {} : clock;
  const parts = [
    variant("rule", rule),
    `${size}×${size}`,
    opening !== "Free" && variant("opening", opening),
    game && t("clock-minutes", { minutes: Math.ceil(game.seconds / 60) }),
    game?.increment && t("clock-plus", { seconds: game.increment }),
    move && t("seconds-a-move", move),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {import("./protocol.js").BattleRules} rules */
export function battleInWords({ attacks, teams }) {
  return t((attacks ? "tile-battle" : "race") + (teams ? "-teams" : ""));
}

/** @param {import("./protocol.js").Setup} game */
export function gameInWords(game) {
  return game.kind === "race" ? battleInWords(game) : rulesInWords(game.rules);
}

// Who sits in a room for battles, between two battles: teams, head starts, birds, and the latest ranking.

import { el, picture, select } from "../dom.js";
import { send } from "../socket.js";
import { t, variant } from "../words.js";
import { nameWithStatus, readiness } from "./prompt.js";

/** @import { Battle, Member, Scene } from "../protocol.js" */
/** @import { Room } from "../state.js" */

const BIRDS = [1, 2, 3, 4, 5, 6, 7, 8];

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Battle} battle
 */
export function seats(room, scene, battle) {
  /** @param {Member} member */
  const place = ({ id }) => battle.racers.findIndex(({ member }) => member === id) + 1;
  const players = scene.members.filter(({ plays }) => plays).sort((a, b) => (place(a) || 99) - (place(b) || 99));
  const birds = BIRDS.map((bird) => {
    const name = t(`opponent-${bird}`);
    const onclick = () => send({ type: "add_bird", bird, name });
    return el("button", { on: { onclick } }, picture(`illustrations/portraits/${bird}`, "portrait", name));
  });
  return el(
    "div.card.seats",
    {},
    el(
      "ul.list",
      {},
      players.map((player) => seat(room, scene, battle, player, place(player))),
    ),
    scene.may.includes("add_bird") && el("div", {}, el("p.small", {}, t("page-add-bird")), el("div.birds", {}, birds)),
    battle.attacks && battle.racers.length === 0 && legend(),
  );
}

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Battle} battle
 * @param {Member} player
 * @param {number} place In the latest battle, or 0.
 */
function seat(room, { may }, { racers }, player, place) {
  const { id, name, bird, team, handicap } = player;
  const mayChange = may.includes("seat") && (id === room.you || Boolean(bird));
  /** @type {(value: string) => [string, string]} */
  const handicapOption = (value) => [value, value === "None" ? t("handicap-none") : variant("page-handicap", value)];
  /** @type {(value: string) => [string, string]} */
  const teamOption = (value) => [value, variant("team", value)];
  const pairs = racers[place - 1]?.pairs;
  const details = [
    pairs !== undefined && t("pairs-to-go", { count: pairs }),
    readiness(player),
    !mayChange && team && teamOption(team)[1],
    !mayChange && handicap && handicapOption(handicap)[1],
  ];
  const choices = el(
    "div.choices",
    {},
    team &&
      select(t("page-team", { name }), ["Red", "Green"].map(teamOption), team, (team) =>
        send({ type: "seat", member: id, team }),
      ),
    select(
      t("page-handicap", { name }),
      ["None", "Small", "Medium", "Large"].map(handicapOption),
      handicap ?? "None",
      (handicap) => send({ type: "seat", member: id, handicap }),
    ),
    Boolean(bird) &&
      el(
        "button.remove",
        {
          "aria-label": t("page-remove-bird", { name }),
          on: { onclick: () => send({ type: "remove_bird", member: id }) },
        },
        "✕",
      ),
  );
  return el(
    "li.row.seat",
    { "data-key": id },
    place > 0 && el(racers[place - 1]?.won ? "strong.place.won" : "strong.place", {}, String(place)),
    Boolean(bird) && picture(`illustrations/portraits/${bird}`, "portrait"),
    el(
      "div.grow",
      {},
      el("strong", {}, nameWithStatus(room, id, name)),
      el("p.small.soft", {}, details.filter(Boolean).join(" · ")),
    ),
    mayChange && choices,
  );
}

function legend() {
  const attacks = ["frost", "tiles", "mist", "mirror"].map((attack) =>
    el("li.row.small", {}, picture(`illustrations/attacks/${attack}`), t(`attack-text-${attack}`)),
  );
  return el(
    "div",
    {},
    el("p.small", {}, t("page-how-to-match"), " ", t("battle-how-to-attack")),
    el("ul.legend", {}, attacks),
  );
}

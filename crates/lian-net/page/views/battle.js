// The parts of a room that belong to a battle or a race.

import { miniature, tileBoard } from "../boards/tiles.js";
import { el, picture } from "../dom.js";
import { send } from "../socket.js";
import { redraw, sinceScene } from "../state.js";
import { battleInWords, clockFace, local, t, variant } from "../words.js";
import { seats } from "./battle-seats.js";
import { beforeTheGame, nameWithStatus, promptBox, readyButton } from "./prompt.js";

/** @import { Battle, Racer, Scene } from "../protocol.js" */
/** @import { Room } from "../state.js" */

/** For how many milliseconds a piece of news is shown. */
const NEWS_TIME = 3000;

/**
 * @param {Room} room
 * @param {Scene} scene
 * @param {Battle} battle
 * @returns {import("./room.js").Parts}
 */
export function battle(room, scene, battle) {
  const game = [battleInWords(battle), local(battle.level), battle.shift !== "None" && variant("shift", battle.shift)]
    .filter(Boolean)
    .join(" · ");
  const own = battle.racers.find(({ member }) => member === room.you);
  const large = own ?? battle.racers.find(({ member }) => member === room.featured) ?? battle.racers[0];
  if (scene.state !== "playing" || !large) {
    const prompt = large
      ? { ...result(battle, own), isResult: true, choices: [readyButton(room, scene, "rematch")] }
      : beforeTheGame(room, scene);
    const hasEmptyTeam =
      battle.teams && ["Red", "Green"].some((name) => scene.members.every(({ team }) => team !== name));
    if (hasEmptyTeam) prompt.detail = t("battle-empty-team");
    // The seats can be longer than the screen, so the prompt stands above them.
    return { game, players: el("div.players", {}, promptBox(prompt)), board: seats(room, scene, battle), prompt: null };
  }
  const now = battle.millis + sinceScene(room);
  const countdown = Math.ceil((battle.countdown - now) / 1000);
  const others = battle.racers.filter((racer) => racer !== large).map((racer) => rival(room, scene, racer, own));
  return {
    game,
    players: el("div.players.ticks", {}, others),
    board: tileBoard(room, large, { isOwn: scene.may.includes("take") && countdown <= 0, countdown }),
    prompt: status(room, scene, battle, large, now),
    rules: [game, t("page-how-to-match"), t("battle-goal"), battle.attacks ? t("battle-how-to-attack") : ""],
  };
}

/**
 * @param {Battle} battle
 * @param {Racer | undefined} own
 * @returns {import("./prompt.js").Prompt}
 */
function result({ racers: [first, ...others] }, own) {
  const headline = first?.team
    ? variant("team-wins", first.team)
    : own?.won
      ? t("wins-you")
      : t("wins", { who: first?.name ?? "" });
  if (first?.pairs === 0)
    return { headline, detail: own && !own.won ? t("pairs-were-left", { count: own.pairs }) : "" };
  return {
    headline,
    detail: t(others.every((racer) => racer.gave_up || racer.won) ? "battle-walkover" : "battle-time-up"),
  };
}

/**
 * A rival's miniature. A player presses it to aim at them, and a spectator to see their board large.
 * @param {Room} room
 * @param {Scene} scene
 * @param {Racer} racer
 * @param {Racer | undefined} own
 */
function rival(room, { may }, racer, own) {
  const { member, pairs, team } = racer;
  const isTarget = own?.target === member;
  const canAim = may.includes("aim") && own?.opponents.includes(member);
  const onclick = () => {
    if (canAim) send({ type: "aim", target: isTarget ? null : member });
    if (!own) Object.assign(room, { featured: member, lines: [] });
    redraw();
  };
  const words = el(
    "span.grow",
    {},
    el("span.name", {}, nameWithStatus(room, member, racer.name)),
    el("strong", { role: "img", "aria-label": t("pairs-remaining", { count: pairs }) }, String(pairs)),
    el("progress", { value: racer.progress, "aria-hidden": "true" }),
  );
  const properties = {
    "aria-pressed": canAim && String(isTarget),
    "aria-disabled": own && !canAim && "true",
    on: { onclick },
  };
  const look = `button.rival.${team?.toLowerCase() ?? ""}`;
  return el(
    look,
    properties,
    miniature(racer.grid),
    words,
    isTarget && picture("illustrations/attacks/aim-chosen", "sight", t("your-target")),
  );
}

/**
 * The time, the pairs left, the dots that earn an attack, and the news.
 * @param {Room} room
 * @param {Scene} scene
 * @param {Battle} battle
 * @param {Racer} racer
 * @param {number} now
 */
function status(room, scene, battle, racer, now) {
  const [charge, full] = [now <= racer.charged_until ? racer.charge : 0, battle.full_charge];
  const dots = Array.from({ length: full }, (_, index) => el(index < charge ? "span.dot.lit" : "span.dot"));
  const label = t("page-charge", { count: charge, full, attack: variant("attack", racer.next_attack) });
  const time = battle.ends_at !== null && clockFace(battle.ends_at - Math.max(now, battle.countdown));
  const figures = el(
    "div.row",
    {},
    time && el("strong.time", { role: "timer" }, time),
    el("span.pairs", {}, racer.member === room.you ? "" : `${racer.name}: `, t("pairs-to-go", { count: racer.pairs })),
    battle.attacks && el("span.meter", { role: "img", "aria-label": label }, dots, attackPicture(racer.next_attack)),
  );
  const tokens = racer.incoming
    .slice(0, 3)
    .map(({ attack, millis }) => el("span.token", { "data-key": millis }, attackPicture(attack)));
  const [words, isWarning] = news(room, scene, battle, racer);
  return el(
    "section.prompt.status",
    {},
    figures,
    el(isWarning ? "div.row.news.alarm" : "div.row.news", {}, tokens, el("p.small.grow", {}, words)),
  );
}

/** @param {string} attack */
function attackPicture(attack) {
  return picture(`illustrations/attacks/${attack.toLowerCase()}`);
}

/**
 * What the guest needs to know just now, and whether it is a warning.
 * @param {Room} room
 * @param {Scene} scene
 * @param {Battle} battle
 * @param {Racer} racer
 * @returns {[string, boolean]}
 */
function news(
  { you, news },
  { may, held },
  { racers, attacks },
  { member, stuck, incoming: [incoming], progress, team },
) {
  const age = performance.now() - (news?.time ?? -NEWS_TIME);
  if (member !== you) return [t("battle-watching"), false];
  if (held && !may.includes("take")) return [t("battle-held-text"), true];
  if (stuck) return [t("battle-stuck"), true];
  if (news && age < (incoming ? NEWS_TIME / 3 : NEWS_TIME)) return [news.words, false];
  if (incoming?.from === you) return [t("battle-firecracker"), true];
  if (incoming) {
    const who = racers.find((racer) => racer.member === incoming.from)?.name ?? "";
    return [t("battle-incoming", { who, attack: variant("attack", incoming.attack) }), true];
  }
  const table = document.querySelector(".table");
  if (progress < 0.1 && table && table.scrollWidth > table.clientWidth) return [t("page-swipe"), false];
  if (team && progress < 0.1) return [t("page-your-team", { team: variant("team", team) }), false];
  if (attacks && progress < 0.15) return [t("battle-how-to-attack"), false];
  return [t(may.includes("aim") && progress < 0.3 ? "battle-how-to-aim" : "battle-goal"), false];
}

// A tournament: entering it, its table, and the boards of its present round.

import { button, el } from "../dom.js";
import { enter, refresh } from "../session.js";
import { send } from "../socket.js";
import { ask, redraw, state } from "../state.js";
import { gameInWords, t, variant } from "../words.js";

/** @import { Pairing, Tournament } from "../protocol.js" */

/** @type {Record<string, string>} */
const SCORES = { first: "1–0", second: "0–1", draw: "½–½", neither: "0–0" };

/** @param {Tournament | undefined} details */
export function tournament(details) {
  const back = () => {
    state.tournament = null;
    refresh();
    redraw();
  };
  const header = el(
    "header.card.row",
    {},
    button(t("back"), back),
    el("h1.grow", {}, details?.name ?? t("page-connecting")),
  );
  return el(
    "main.sheet",
    { "data-key": "tournament" },
    header,
    details && [entry(details), round(details), table(details)],
  );
}

/** @param {Tournament} details */
function entry({ id, game, standings, rounds, length, finished, takes_entries }) {
  const own = standings.find(({ member }) => member === state.you.id);
  const isIn = own && !own.withdrawn;
  const withdraw = () => send({ type: "withdraw", tournament: id });
  const change = () =>
    isIn
      ? ask({ title: t("page-ask-withdraw"), text: t("page-ask-withdraw-text"), verb: t("withdraw"), action: withdraw })
      : send({ type: "enter_tournament", tournament: id });
  const winners = standings.filter(({ place }) => place === 1).map(({ name }) => name);
  const progress = finished
    ? t("room-finished")
    : rounds.length > 0
      ? t("round-of", { round: rounds.length, length })
      : t("room-waiting");
  return el(
    "section.card",
    {},
    finished && rounds.length > 0 && el("h2.result", {}, t("wins", { who: winners.join(", ") })),
    el("p.soft", {}, `${progress} · ${gameInWords(game)}`),
    isIn && !finished && el("p", { role: "status" }, t("page-entered")),
    !finished &&
      (own || takes_entries) &&
      button(t(isIn ? "withdraw" : "enter-tournament"), change, isIn ? "" : "primary"),
  );
}

/** @param {Tournament} details */
function round({ rounds, live }) {
  /** @param {Pairing} pairing */
  const row = (pairing) => {
    if ("bye" in pairing)
      return el("li.row", {}, el("span.grow", {}, pairing.bye), el("span.small.soft", {}, t("page-bye")));
    const { board, first, second, result } = pairing;
    const code = live?.find((room) => room.board === board)?.code;
    const watch = ![first, second].includes(state.you.name);
    const go =
      code &&
      button(t(watch ? "watch" : "take-your-seat"), () => enter({ type: "join", code, watch }), watch ? "" : "primary");
    return el(
      "li.row",
      {},
      el("span.soft", {}, String(board)),
      el("span.grow", {}, `${first} – ${second}`),
      result ? el("strong", {}, SCORES[result]) : go,
    );
  };
  const title = el("h2", {}, t("round-number", { round: rounds.length }));
  return rounds.length > 0 && el("section.card", {}, title, el("ul.list", {}, rounds.at(-1)?.map(row)));
}

/** @param {Tournament} details */
function table({ standings, tie_breaks }) {
  // A phone has room for one tie-break.
  const columns = ["points", ...tie_breaks.slice(0, 1)];
  const titles = [
    t("column-rank"),
    t("column-name"),
    ...columns.map((it) => (it === "points" ? t("tournament-points") : variant("tie-break", it))),
  ];
  const rows = standings.map((standing) => {
    const cells = [
      standing.place,
      standing.withdrawn ? t("page-withdrawn", { name: standing.name }) : standing.name,
      ...columns.map((column) => standing[column]),
    ];
    const look = standing.member === state.you.id ? "tr.own" : standing.withdrawn ? "tr.soft" : "tr";
    return el(
      look,
      {},
      cells.map((cell) => el("td", {}, String(cell))),
    );
  });
  const head = el(
    "thead",
    {},
    el(
      "tr",
      {},
      titles.map((title) => el("th", { scope: "col" }, title)),
    ),
  );
  return el("section.card", {}, el("h2", {}, t("standings")), el("table", {}, head, el("tbody", {}, rows)));
}

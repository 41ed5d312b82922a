// The lobby: the listed rooms, the tournaments, and opening a room.

import { button, el, form, picture } from "../dom.js";
import { remember } from "../memory.js";
import { enter, refresh, stayOut } from "../session.js";
import { send } from "../socket.js";
import { ask, redraw, state } from "../state.js";
import { battleInWords, gameInWords, local, rulesInWords, t, variant } from "../words.js";
import { preferences } from "./preferences.js";

/** @import { Listing, TournamentListing } from "../protocol.js" */

export function lobby() {
  const { listings, tournaments, you } = state;
  const byCode = form({ label: t("room-code"), verb: t("join"), most: 12 }, (code) => {
    enter({ type: "join", code });
    return true;
  });
  const rooms = listings?.length === 0 ? el("p.soft", {}, t("no-rooms")) : el("ul.list", {}, listings?.map(roomRow));
  return el(
    "main.sheet",
    { "data-key": "lobby" },
    el(
      "header.card.row",
      {},
      el("h1.grow", {}, t("page-hello", you)),
      button(t("page-other-person"), changePerson, "quiet"),
    ),
    el("section.card", {}, el("h2", {}, t("rooms")), rooms, byCode),
    tournaments.length > 0 &&
      el("section.card", {}, el("h2", {}, t("tournaments")), el("ul.list", {}, tournaments.map(tournamentRow))),
    el("section.card", {}, el("h2", {}, t("new-room")), el("div.games", {}, state.content.games.map(newRoom))),
    el("footer.card", {}, preferences()),
  );
}

function changePerson() {
  const action = () => {
    remember({ key: undefined, name: undefined, seat: undefined });
    stayOut({ step: "name" });
  };
  ask({
    title: t("page-ask-other-person"),
    text: t("page-ask-other-person-text", state.you),
    verb: t("page-ask-other-person-yes"),
    action,
  });
}

/** @param {Listing} listing */
function roomRow(listing) {
  const { code, terms, yours, open } = listing;
  const names = listing.players.join(terms ? " – " : ", ");
  const isChallenge = yours && open;
  const game = listing.class ? t("class-board") : listing.rules ? rulesInWords(listing.rules) : battleInWords(listing);
  const details = [
    !listing.class && variant("room", listing.state ?? "waiting"),
    terms?.board ? t("tournament-board", terms.board) : !terms && names,
    terms?.rated && t("rated"),
    game,
  ];
  /** @type {(label: string, watch: boolean) => Element} */
  const go = (label, watch) => button(t(label), () => enter({ type: "join", code, watch }), watch ? "" : "primary");
  const buttons = () => {
    if (isChallenge) return [go("accept", false), button(t("decline"), () => send({ type: "decline", code }))];
    // A guest who was let back in with a new key gets their seat in any room.
    const hasSeat = yours || listing.players.some((name) => name === state.you?.name);
    if (hasSeat || listing.class) return [go(hasSeat ? "take-your-seat" : "join", false)];
    return [open && go("join", false), go("watch", true)];
  };
  const title = isChallenge
    ? t("challenges-you", { name: names })
    : terms && open
      ? t("seeks-opponent", { name: names })
      : terms
        ? names
        : listing.name;
  return row(code, title, details, buttons());
}

/** @param {TournamentListing} listing */
function tournamentRow({ id, name, players, round, length, finished }) {
  const open = () => {
    state.tournament = { id };
    refresh();
    redraw();
  };
  const progress = finished ? t("room-finished") : round > 0 ? t("round-of", { round, length }) : t("room-waiting");
  return row(
    id,
    name,
    [progress, t("player-count", { count: players })],
    [button(t("page-open"), open, finished ? "" : "primary")],
  );
}

/**
 * @param {string} key
 * @param {string} title
 * @param {(string | false | undefined)[]} details
 * @param {(Element | false)[]} buttons
 */
function row(key, title, details, buttons) {
  const words = el(
    "div.grow",
    {},
    el("strong", {}, title),
    el("p.small.soft", {}, details.filter(Boolean).join(" · ")),
  );
  return el("li.row", { "data-key": key, "aria-label": title }, words, buttons);
}

/** @param {(typeof state.content.games)[number]} choice */
function newRoom({ name, game }) {
  const roomName = Array.from(t("usual-room-name", state.you)).slice(0, 24).join("");
  const onclick = () => enter({ type: "create", name: roomName, game });
  const emblem =
    game.kind === "race"
      ? el("span.tile", {}, picture("tilesets/china/goldfish", "face"))
      : picture("themes/spring-garden/black-stone");
  return el(
    "button.row",
    { on: { onclick } },
    emblem,
    el(
      "span.grow",
      {},
      el("strong", {}, local(name)),
      el(
        "span.small.soft",
        {},
        game.kind === "race" ? gameInWords(game) : t("page-five-in-a-row", { rules: gameInWords(game) }),
      ),
    ),
  );
}

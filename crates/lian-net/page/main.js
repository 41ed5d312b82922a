// The guest page: a client of the protocol that knows no rule, and draws the scenes that the server sends.

import { button, el, patch } from "./dom.js";
import { recall } from "./memory.js";
import { followLink, refresh, signIn } from "./session.js";
import { drawWith, redraw, state } from "./state.js";
import { entrance } from "./views/entrance.js";
import { lobby } from "./views/lobby.js";
import { room } from "./views/room.js";
import { tournament } from "./views/tournament.js";
import { loadWords, t } from "./words.js";

function screen() {
  if (state.entrance) return entrance(state.entrance);
  if (state.room) return room(state.room);
  return state.tournament ? tournament(state.tournament.details) : lobby();
}

/** @param {NonNullable<typeof state.question>} question */
function dialog({ title, text, verb, action }) {
  const close = () => {
    state.question = null;
    redraw();
  };
  const agree = () => {
    close();
    action();
  };
  const buttons = el("div.choices", {}, button(t("cancel"), close), button(verb, agree, "primary"));
  return el("dialog.card", { "aria-label": title }, el("h2", {}, title), el("p", {}, text), buttons);
}

function draw() {
  const isDown = !state.entrance && !state.isConnected;
  const fresh = el(
    "div",
    { id: "page" },
    screen(),
    isDown && el("p.banner", { role: "alert" }, t("page-down")),
    state.toast && el("p.toast", { "data-key": state.toast, "aria-hidden": "true" }, state.toast),
    state.question && dialog(state.question),
  );
  const [page, log] = [document.getElementById("page"), document.querySelector(".log")];
  const wasAtEnd = !log || log.scrollTop + log.clientHeight > log.scrollHeight - 8;
  if (page) patch(page, fresh);
  if (wasAtEnd) document.querySelector(".log")?.scrollTo(0, 1e9);
  if (state.entrance && document.activeElement === document.body) document.querySelector("input")?.focus();
  const question = document.querySelector("dialog");
  if (question && !question.open) {
    question.onclose = () => {
      state.question = null;
      redraw();
    };
    question.showModal();
  }
}

[state.content] = await Promise.all([fetch("content.json").then((answer) => answer.json()), loadWords()]);
drawWith(draw);
followLink();
addEventListener("hashchange", followLink);
if (recall().name) signIn();
redraw();
setInterval(refresh, 2000);
// Clocks, countdowns and news change with time alone.
setInterval(() => !document.hidden && document.querySelector(".ticks") && redraw(), 200);

// The first screen: asks for a name, and says why a guest cannot come in.

import { button, el, form, picture } from "../dom.js";
import { recall, remember } from "../memory.js";
import { signIn, stayOut } from "../session.js";
import { t } from "../words.js";
import { preferences } from "./preferences.js";

/** @import { state } from "../state.js" */

const NAME_LENGTH = 24;

/** @param {NonNullable<typeof state.entrance>} entrance */
export function entrance(entrance) {
  const faces = ["lantern", "panda", "teapot"].map((face) =>
    el("span.tile", {}, picture(`tilesets/china/${face}`, "face")),
  );
  const title = [el("div.emblem", {}, faces), el("h1", {}, t("window-title"))];
  return el("main.card.entrance", { "data-key": "entrance" }, title, body(entrance), preferences());
}

function knock() {
  remember({ name: document.querySelector("input")?.value.trim() });
  signIn({ knocks: true });
}

/** @param {NonNullable<typeof state.entrance>} entrance */
function body({ step, why, number }) {
  const back = button(t("back"), () => stayOut({ step: "name" }));
  /** @param {string} usual */
  const words = (usual) => el(why ? "p.warning" : "p", { role: "status" }, t(why ?? usual));
  switch (step) {
    case "name": {
      const field = { label: t("your-name"), verb: t("join"), most: NAME_LENGTH, value: recall().name, isLoud: true };
      const mayBeMember = why && why !== "net-bad-text";
      return [
        words("page-welcome"),
        form(field, (name) => {
          remember({ name });
          signIn();
          return false;
        }),
        mayBeMember && button(t("page-knock"), knock),
        mayBeMember && button(t("enter-invitation"), () => stayOut({ step: "code" })),
      ];
    }
    case "code":
      return [
        words("enter-invitation-text"),
        form({ label: t("room-code"), verb: t("join"), most: 16, isLoud: true }, (invitation) => {
          signIn({ invitation });
          return false;
        }),
        back,
      ];
    case "knocking":
      return [el("p", { role: "status" }, t("page-knocked"), el("strong.number", {}, String(number))), back];
    case "waiting":
      return [words("page-connecting")];
    case "stopped":
      return [words(""), button(t(why === "page-elsewhere" ? "page-play-here" : "page-try-again"), signIn, "primary")];
  }
}

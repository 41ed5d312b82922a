// The switches for the language and the sound.

import { el } from "../dom.js";
import { recall, remember } from "../memory.js";
import { redraw } from "../state.js";
import { language, loadWords, t } from "../words.js";

export function preferences() {
  const [other, name] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  const translate = () => {
    remember({ language: other });
    loadWords().then(redraw);
  };
  const isOn = !recall().isSilent;
  const toggle = () => {
    remember({ isSilent: isOn });
    redraw();
  };
  return el(
    "div.preferences",
    {},
    el("button.quiet", { lang: other, on: { onclick: translate } }, name),
    el("button.quiet", { role: "switch", "aria-checked": String(isOn), on: { onclick: toggle } }, t("page-sound")),
  );
}

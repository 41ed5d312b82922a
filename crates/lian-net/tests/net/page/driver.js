// Drives one phone's browser for the tests, the benchmark and the screenshots.
// Each line of input is a command as JSON, and gets a line in answer.
// Controls are found as a screen reader finds them, by their role and their name.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const folders = process.env.PATH?.split(delimiter) ?? [];
const programs = ["chromium", "google-chrome", "chromium-browser"].flatMap((name) =>
  folders.map((folder) => join(folder, name)),
);
const browser = await chromium.launch({
  executablePath: programs.find((path) => existsSync(path)),
  args: ["--disable-quic"],
});
const context = await browser.newContext({
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
  locale: "en",
});
context.setDefaultTimeout(60_000);
const page = await context.newPage();

/** @type {string[]} Errors in the page, breaches of its policy, missing files and missing messages. */
const faults = [];
/** @type {Promise<number>[]} */
const downloads = [];
page.on("pageerror", (error) => faults.push(String(error.stack)));
page.on(
  "console",
  (message) => message.type() === "error" && !/WebSocket|net::ERR/.test(message.text()) && faults.push(message.text()),
);
page.on("requestfinished", (request) => {
  if (!request.url().endsWith(".wav"))
    downloads.push(request.sizes().then((sizes) => sizes.responseBodySize + sizes.responseHeadersSize));
});

/** @param {string} text */
const cell = (text) => page.getByRole("gridcell", { name: new RegExp(text) });

/**
 * Runs in the page. Times from the next tap to the end of the first frame in which `selector` matches.
 * @param {string} selector
 */
function startStopwatch(selector) {
  /** @type {(began: number, done: (millis: number) => void) => void} */
  const wait = (began, done) =>
    requestAnimationFrame(() =>
      document.querySelector(selector) ? setTimeout(() => done(performance.now() - began)) : wait(began, done),
    );
  return {
    millis: new Promise((done) =>
      addEventListener("pointerup", ({ timeStamp }) => wait(timeStamp, done), { once: true }),
    ),
  };
}

/** @type {Record<string, (first: string, second: string) => Promise<unknown>>} */
const commands = {
  open: (url) => page.goto(url).then(() => {}),
  reload: () => page.reload().then(() => {}),
  forget: () => page.evaluate(() => localStorage.clear()),
  offline: (yes) => context.setOffline(yes === "yes"),
  press: (name) => page.getByRole("button", { name, exact: true }).last().tap(),
  click: (selector) => page.locator(selector).click(),
  async type(name, text) {
    await page.getByRole("textbox", { name }).fill(text);
    await page.keyboard.press("Enter");
  },
  back: () => page.evaluate(() => history.back()),
  screenshot: (path) => page.screenshot({ path }).then(() => {}),
  slow_down: async (rate) =>
    (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: Number(rate) }),
  async timed_tap(pattern, selector) {
    const stopwatch = await page.evaluateHandle(startStopwatch, selector);
    await cell(pattern).tap();
    return stopwatch.evaluate(({ millis }) => millis);
  },
  tap: (pattern) => cell(pattern).tap(),
  focus: (pattern) => cell(pattern).and(page.locator("[tabindex='0']")).focus(),
  key: (key) => page.keyboard.press(key),
  keys_in_one_frame: (keys) =>
    page.evaluate((keys) => {
      for (const key of keys)
        document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }, keys.split(" ")),
  cell: (pattern) => cell(pattern).first().waitFor(),
  see: (text) => page.locator("#page").getByText(text).first().waitFor(),
  hear: (text) => page.getByRole("log").getByText(text).first().waitFor({ state: "attached" }),
  gone: (selector) => page.locator(selector).first().waitFor({ state: "detached" }),
  find: (selector) => page.locator(selector).first().waitFor({ state: "attached" }),
  count: (selector) => page.locator(selector).count(),
  overflow: () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
  downloaded: async () => (await Promise.all(downloads)).reduce((sum, bytes) => sum + bytes, 0),
};

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {[string, string, string]} */
  const [name, first, second] = JSON.parse(line);
  const value = await commands[name]?.(first, second).catch(async (error) => {
    faults.push(`${error.message}\nThe page says: ${await page.locator("#page").innerText()}`);
  });
  console.log(JSON.stringify({ value, faults: name in commands ? faults.splice(0) : [`no command ${name}`] }));
}
await browser.close();

import { chromium, firefox } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import which from "which";

/** `vitest.config.ts` runs the page's tests once for each browser. */
export const IS_FIREFOX = process.env.SEEDBED_CI_BROWSER === "firefox";

function launchBrowser() {
  // This channel drives a stock Firefox. From 1.65 on, Playwright sends it a command that Firefox 157 still lacks.
  if (IS_FIREFOX)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: which.sync("firefox-esr"),
      // It ignores a page's `colorScheme`, so all its pages are dark.
      firefoxUserPrefs: { "layout.css.prefers-color-scheme.content-override": 0 },
    });
  return chromium.launch({
    executablePath: which.sync("chromium"),
    args: ["--disable-quic", "--disable-background-networking"],
  });
}

/** Returns a function that opens a page. The test fails on any error in the page, or any request to another place. */
export function useBrowser() {
  let browser = null;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return async (url, hash = "", options = {}) => {
    const page = await browser.newPage({
      permissions: IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on(
      "request",
      (request) =>
        request.frame() !== page.mainFrame() ||
        request.url().startsWith(url) ||
        faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url + hash);
    await settled(page);
    return page;
  };
}

/** Waits until the page shows its address. */
export async function settled(page) {
  await page.evaluate(
    () => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 20)),
  );
  await page.waitForSelector("main[aria-busy=false]");
  await page.waitForSelector(".saved, .status:text-is('live')");
}

export async function visit(page, hash) {
  await page.evaluate((next) => location.assign(next), hash);
  await settled(page);
}

/** An assertion that waits for the page to follow the results. */
export const soon = (read) => expect.poll(read, { timeout: 30_000 });

export const texts = (page, selector) => page.locator(selector).allTextContents();

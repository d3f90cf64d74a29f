/** One case: the player, the contest's pictures, and its web visualiser. */

import { describe, expect, it } from "vitest";
import { contest } from "../../tests/support/contest.ts";
import { saved, serve } from "../../tests/support/page.ts";
import { Project, solver } from "../../tests/support/project.ts";
import { soon, texts, useBrowser, visit } from "../support/browser.ts";

/** A module that exports `add(a, b)`. */
const WASM = Buffer.from(
  "0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b",
  "hex",
);
/** Like the official ones, it needs jQuery, and overwrites the input when its wasm has loaded. */
const WEB_PAGE = `<!doctype html><html><body><script src="/elsewhere/gif.js"></script><script src="missing.js"></script>
<script src="//example.invalid/lib/jquery-1.9.1.min.js"></script>
<input id="seed" value="0"><textarea id="input" oninput="show()"></textarea><textarea id="output" oninput="show()"></textarea>
<p id="score"></p><p id="reach"></p><svg width="1010" height="700"></svg>
<script type="module">
  import { load } from "./vis.js";
  $(".lang-ja").hide();
  const { add } = await load();
  const value = (id) => parseInt(document.getElementById(id).value);
  window.show = () => { document.getElementById("score").textContent = "seed " + value("seed") + ": " + add(value("input"), value("output")); };
  document.getElementById("input").value = "0";
  show();
  const tried = (work) => work().then(() => "yes", () => "no");
  document.getElementById("reach").textContent = [await tried(() => fetch("/page/catalogue")), await tried(async () => parent.document.title)];
</script></body></html>`;
const WEB_SCRIPT = `export async function load() {
  await new Promise((done) => setTimeout(done, 300));
  return (await WebAssembly.instantiateStreaming(fetch(new URL("vis_bg.wasm", import.meta.url)))).instance.exports;
}`;

describe("a case", () => {
  const open = useBrowser();

  it("is reached from its dot, plays by keyboard, keeps its move, and copies its output", async () => {
    const project = new Project({
      "s.ts": solver('for (let i = 0; i < 200; i++) console.log(i); return "";'),
    });
    const [, { id }] = project.json(
      "run",
      "s.ts",
      "beam",
      "--seeds",
      "0-2",
      "--steps",
      "3000",
    ).runs;
    const page = await open(saved(project), `#/charts?run=${id}`);
    await page.locator(".card:has-text('against the baseline') svg a").last().click();
    const caption = () => page.locator(".caption").first().textContent();
    const seed = /seed=(\d+)/.exec(page.url())[1];
    const { score, metrics } = project.cases("show", id, "--seed", seed)[0];
    expect(await caption()).toContain(`score ${score.toLocaleString("en-US")}`);
    expect(await page.locator(".board").first().locator("path.tree").count()).toBe(
      metrics.treeSize,
    );
    for (const key of ["Home", "Shift+ArrowRight"]) await page.keyboard.press(key);
    await page.click("[aria-label=Back]");
    await page.setViewportSize({ width: 390, height: 700 });
    await page.click("pre");
    await page.keyboard.press("End");
    await soon(() => page.locator("pre").evaluate((log) => log.scrollTop)).toBeGreaterThan(0);
    expect(await caption()).toMatch(/^move 9 of/);
    const tops = await page
      .locator(".board")
      .evaluateAll((boards) => boards.map((board) => board.getBoundingClientRect().top));
    expect(tops).toEqual([tops[0], tops[0]]);
    await page.click("[aria-label=Back]");
    await page.keyboard.press("Space");
    await soon(async () => Number(/\d+/.exec(await caption()))).toBeGreaterThan(10);
    await page.getByText("Copy output").first().click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      project.ok("output", id, seed),
    );
  });

  it("plays nothing for a crashed or a pruned case, and says that a wrong answer has no score", async () => {
    const project = new Project({
      "s.ts": solver(
        'if (input[0] === "6") throw new Error("oh"); return input[0] === "7" ? "X" : "";',
      ),
    });
    const { id } = project.json("run", "s.ts", "--seeds", "0-2").runs[0];
    const page = await open((await serve(project)).url, "#/case?seed=0");
    await soon(() => page.textContent("main")).toContain("There is no output: the verdict is RE");
    expect(await page.locator(".board").count()).toBe(0);
    await visit(page, "#/case?seed=1");
    await soon(() => texts(page, ".caption")).toEqual([
      expect.stringMatching(/^A wrong answer, which got no score/),
    ]);
    await visit(page, "#/case?seed=2");
    await page.waitForSelector(".board");
    const other = project.json("run", "greedy", "--seeds", "0-2").runs[0].id;
    project.ok("prune", "--keep", "1");
    await soon(() => page.textContent("main")).toContain("it was pruned");
    await visit(page, `#/case?seed=0&run=${id}&beside=${other}`);
    await soon(() => texts(page, ".caption")).toEqual([
      "RE: no answer to show.",
      expect.anything(),
    ]);
    const [error, board] = await Promise.all(
      ["pre", ".board"].map((part) => page.locator(part).first().boundingBox()),
    );
    expect(error.y).toBeLessThan(Math.min(300, board.y));
    await visit(page, `#/case?seed=2&run=${id}&beside=${id}`);
    await soon(() => page.locator(".board").count()).toBe(0);
  });

  it("shows a Bishops board", async () => {
    const project = new Project();
    project.ok("run", "matching", "--problem", "bishops", "--seeds", "13");
    expect(
      await (await open(saved(project, "last"), "#/case?seed=13")).locator(".board circle").count(),
    ).toBe(6);
  });

  it("fits a contest's picture into a sandbox, enlarges it, and says when the visualiser fails", async () => {
    const draw = `read v < "$1"; [ $v = 11 ] && echo "no such move" >&2 && exit 4
echo "<svg width='1010' height='1010'><text id='corner' x='970' y='1000'>$v</text></svg><script>try { parent.document.title = 1 } catch {}</script>" > vis.html`;
    const project = contest("echo $n", {
      problem: 'vis = ["sh", "draw.sh", "{output}"]',
      files: { "draw.sh": draw },
    });
    project.ok("run", "--seeds", "0-1");
    const page = await open(saved(project), "#/case?seed=0", {
      viewport: { width: 390, height: 700 },
    });
    const sizes = () =>
      page
        .locator("iframe[sandbox=allow-scripts]")
        .evaluate((frame) => [
          frame.offsetWidth >= 1010,
          frame.offsetHeight >= 1010,
          frame.getBoundingClientRect().right <= innerWidth,
        ]);
    await soon(sizes).toEqual([true, true, true]);
    expect([
      await page.frameLocator("iframe").locator("#corner").textContent(),
      await page.title(),
    ]).toEqual(["10", "toy · seedbed"]);
    await page.click("text=Enlarge");
    await page.click("text=Full size");
    await soon(sizes).toEqual([true, true, false]);
    await page.keyboard.press("Escape");
    await soon(sizes).toEqual([true, true, true]);
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.click("text=Enlarge");
    const bottom = () =>
      page.locator("iframe").evaluate((frame) => frame.getBoundingClientRect().bottom);
    await soon(bottom).toSatisfy((pixels) => pixels > 700 && pixels <= 720);
    expect(await page.textContent(".large h2")).toBe("#1 “main”, seed 0");
    await page.mouse.click(640, 360);
    await page.keyboard.press("Escape");
    await soon(() => page.locator(".large").count()).toBe(0);
    await visit(page, "#/case?seed=1");
    expect(await page.textContent("main")).toMatch(/No picture: the visualiser .*4.*no such move/s);
  });

  it("says when there is no visualiser, or it writes nothing or hangs, and uses the config's present one", async () => {
    const project = contest("echo $n");
    project.ok("run", "--seeds", "0");
    const config = project.read("seedbed.toml");
    const page = await open((await serve(project)).url, "#/case?seed=0");
    await soon(() => page.textContent("main")).toContain("the config names no visualiser");
    for (const [command, words] of [
      ['["true"]', "the visualiser wrote no .html or .svg file"],
      ['["sleep", "60"]', "The visualiser has not ended after"],
    ]) {
      const followed = page.waitForResponse(/catalogue/);
      project.write({ "seedbed.toml": config.replace("[solvers", `vis = ${command}\n[solvers`) });
      await followed;
      await page.click("text=Try again");
      await soon(() => page.textContent("main")).toContain(words);
    }
  });

  it("opens in a saved web visualiser, which loads its script and wasm and nothing else", async () => {
    const files = { "web/vis.html": WEB_PAGE, "web/vis.js": WEB_SCRIPT, "web/vis_bg.wasm": WASM };
    const project = contest("echo 100", { problem: 'web_vis = "web/vis.html"', files });
    project.ok("run", "--seeds", "3");
    const page = await open((await serve(project)).url, "#/case?seed=3");
    // The visualiser's own errors are shown on the page.
    page.removeAllListeners("pageerror");
    await page.click("text=Open in the web visualiser");
    const frame = page.frameLocator("iframe");
    await soon(() => frame.locator("#score").textContent()).toBe("seed 3: 113");
    await soon(() => frame.locator("#reach").textContent()).toBe("no,no");
    const notices = () => texts(page, ".sentence.worse");
    await soon(notices).toEqual(
      expect.arrayContaining([
        expect.stringContaining("missing.js, which is not in the saved copy"),
        expect.stringMatching(/no network.*gif.js/),
      ]),
    );
    expect((await notices()).join()).not.toContain("failed");
    await frame.locator("#output").press("1");
    await frame.locator("#output").fill("5");
    // A frame's timers fire in their order, so all that could fill the fields again come before this one.
    await frame.locator("body").evaluate(() => new Promise((done) => setTimeout(done, 400)));
    expect(await frame.locator("#score").textContent()).toBe("seed 3: 18");
  });
});

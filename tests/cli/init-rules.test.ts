/** Where `init` takes a contest's rules from. It may find nothing, but it may never be wrong. */

import { describe, expect, it } from "vitest";
import { run } from "../../harness/index.ts";
import { initIn, survey } from "../support/init.ts";
import { Project } from "../support/project.ts";

const CONTEST = { "tools/in/0000.txt": "4\n", "main.py": "print(input())" };
const LIMITS = "Time Limit: 3 sec / Memory Limit: 512 MiB";
const LIMITS_JA = "実行時間制限: 3 sec / メモリ制限: 512 MB";
const LOWER = "The lower the absolute score, the better.";
const MIN = String.raw`You get the relative score $\frac{\mathrm{MIN}}{\mathrm{YOUR}}$.`;
const MAX = String.raw`You get the relative score $\frac{\mathrm{YOUR}}{\mathrm{MAX}}$.`;
const RAW = "Your result is the total score for each test case.";
const MIN_JA = String.raw`<var>\frac{全参加者中の最小絶対スコア}{自分の値}</var> が<b>相対評価スコア</b>になる。`;
const TOPCODER = `Scoring
Each case gives you MIN/YOUR.
Notes
- The time limit is 6 seconds per test case. The memory limit is 2048 megabytes.
- The compilation time limit is 30 seconds.`;
const NOTHING = "- - - -";

const link = (id) => `[Web](https://img.atcoder.jp/${id}/page.html?lang=en)`;
const toolsOf = (...ids) => ({ "tools/README.md": ids.map(link).join("\n") });
const rulesOf = ({ problem }) =>
  ["objective", "scale", "time_limit", "memory_limit"].map((key) => problem[key] ?? "-").join(" ");
const rulesWith = async (files, options) =>
  rulesOf(await survey({ ...CONTEST, ...files }, options));

describe("a saved statement", () => {
  it.each([
    ["min, in Markdown", `${LIMITS}\n**${LOWER}**\n${MIN}`, "min relative 3s 512MB"],
    ["max", `${LIMITS}\n${MAX}`, "max relative 3s 512MB"],
    ["raw, with a cost", `${LIMITS}\nMinimize the cost. ${RAW}`, "max raw 3s 512MB"],
    [
      "rank",
      `${LIMITS}\n${LOWER} The higher the rank score, the better. It is a relative score.`,
      "min rank 3s 512MB",
    ],
    [
      "rank, in Japanese",
      `${LIMITS_JA}\n絶対スコアは小さければ小さいほど良い。順位スコアは高いほど良い。相対評価スコア`,
      "min rank 3s 512MB",
    ],
    [
      "raw, in Japanese",
      `${LIMITS_JA}\n各テストケースの得点の合計が提出の得点となる。`,
      "max raw 3s 512MB",
    ],
    [
      "a page in both languages, with a script",
      `<!DOCTYPE html><html><body><script>if (a<b) tip = "rank score, Time Limit: 9 sec";</script>
       <nav><a href="/tasks">Tasks</a></nav><p>\n\t${LIMITS.replace(" ", "&nbsp;")}\n</p>
       <span class="lang-ja">${MIN_JA}</span><span class="lang-en">${MIN}</span></body></html>`,
      "min relative 3s 512MB",
    ],
    [
      "a rendered fraction, whose lower part comes first",
      `${LIMITS}\nthe relative score\nYOUR\nMIN\n\u200b\n)`,
      "min relative 3s 512MB",
    ],
    ["a less-than sign", `${LIMITS}\nFor i<n, go on.\n${MAX} Then n>0.`, "max relative 3s 512MB"],
    [
      "BOM, CRLF and capitals",
      `\uFEFF${LIMITS}\r\n\r\n${LOWER}\r\n`.toUpperCase(),
      "min - 3s 512MB",
    ],
    ["lines that end in CR", `Title\r${LIMITS}\r${MAX}`, "max relative 3s 512MB"],
    ["no limits", `## Scoring\n${RAW}\n## Input\nN`, "max raw - -"],
    ["Topcoder's", TOPCODER, "min relative 6s 2048MB"],
    ["an unknown way to score", `${LIMITS}\n# Scoring\nMinimize the cost.`, "- - 3s 512MB"],
    [
      "another formula",
      String.raw`${LIMITS} The relative score is \frac{MAX-YOUR}{MAX-MIN}.`,
      "- relative 3s 512MB",
    ],
    ["two tasks", `${LIMITS}\n${MIN}\n${LIMITS.replace("3", "5")}\n${RAW}`, "- - - 512MB"],
    ["an ordinary task", `${LIMITS}\nScore : 300 points\nPrint each rank score.`, NOTHING],
    ["an old ordinary task", `${LIMITS}\nInput\nThe higher the score, the better.`, NOTHING],
    ["notes", `# Scoring\nLast time: "${LOWER}" Try a relative score. Time limit: 1 sec`, NOTHING],
    ["notes with the limits", `The last one had ${LIMITS}, and ${MIN}`, NOTHING],
  ])("is read: %s", async (_name, text, rules) => {
    expect(await rulesWith({ "課題.txt": text })).toBe(rules);
  });

  it("is named in the config and in the findings", async () => {
    const { config, said } = await survey({ ...CONTEST, "docs/a.html": `${LIMITS}<p>${MIN}` });
    expect(config).toContain('objective = "min"  # from docs/a.html');
    expect(said).toContain("found: the time limit: 3s, from docs/a.html");
  });

  it.each(["old/a.md", "ahc030/a.md", "notes/other/a.md"])("is left alone at %s", async (file) => {
    expect(await rulesWith({ [file]: `${LIMITS}\n${MIN}` })).toBe(NOTHING);
  });
});

describe("the tools", () => {
  it.each([
    [["ahc031"], "min relative 3s -"],
    [["ahc025", "assets"], "min rank 2s 1024MB"],
    [["future-contest-2022-qual"], "max raw - -"],
    [["ahc999"], NOTHING],
    [["ahc999", "ahc031"], NOTHING],
  ])("link to %j", async (ids, rules) => {
    expect(await rulesWith(toolsOf(...ids))).toBe(rules);
  });

  it("may state rules in their README, unlike the user's own README", async () => {
    const text = "The lower the score, the better. Time limit: 3 sec. Build time limit: 60 sec.";
    expect(await rulesWith({ "tools/README.md": text })).toBe("min - 3s -");
    expect(await rulesWith({ "README.md": `${text} ${link("ahc031")}` })).toBe(NOTHING);
  });

  it("do not decide the objective by the name of the score, but a cost is never maximised", async () => {
    const scorer = { "tools/score.py": 'print("Cost =", len(open(sys.argv[2]).read()))' };
    expect(await rulesWith(scorer)).toBe(NOTHING);
    expect(await rulesWith({ ...scorer, ...toolsOf("ahc026") })).toBe("- raw 2s 1024MB");
  });
});

describe("several sources", () => {
  const statement = (scoring, id = "") => `${LIMITS}\n${scoring}\n${id && link(id)}`;

  it.each([
    [
      "two languages",
      { "en.md": statement(LOWER), "ja.md": `${LIMITS_JA}\n${MIN_JA}` },
      "min relative 3s 512MB",
    ],
    ["two statements", { "a.md": statement(LOWER), "b.md": statement(RAW) }, "- - 3s 512MB"],
    [
      "two statements, one of the tools' contest",
      { "a.md": statement(RAW, "ahc998"), "b.md": statement(MIN, "ahc999"), ...toolsOf("ahc999") },
      "min relative 3s 512MB",
    ],
    [
      "a statement of another contest",
      { "a.md": statement(MIN, "ahc998"), ...toolsOf("ahc999") },
      NOTHING,
    ],
    ["a statement against the table", { "a.md": statement(MIN), ...toolsOf("ahc026") }, NOTHING],
    [
      "a statement and the table, of one contest",
      { "a.md": statement(LOWER, "ahc027"), ...toolsOf("ahc027") },
      "min relative 3s 512MB",
    ],
    ["a README with an old link", { "tools/README.md": `# AHC999\n${link("ahc031")}` }, NOTHING],
  ])("%s", async (_name, files, rules) => {
    expect(await rulesWith(files)).toBe(rules);
  });

  it("the folder's name is of another contest", async () => {
    const project = new Project({ "ahc999/tools/README.md": link("ahc031"), "ahc999/main.py": "" });
    const result = await initIn(project, { config: project.path("ahc999/seedbed.toml") });
    expect(rulesOf(result)).toBe(NOTHING);
    expect(result.said).toMatch(/The contest is ahc031 by .*, but ahc999 by the folder's name/);
  });

  it("flags win over --statement, and that over the folder, also the next time", async () => {
    const project = new Project({ ...CONTEST, ...toolsOf("ahc026"), "x/y/rules": `${MIN}` });
    const options = { statement: project.path("x/y/rules"), scale: "rank" };
    expect(rulesOf(await initIn(project, options))).toBe("min rank - -");
    expect(rulesOf(await initIn(project, { memoryLimitMb: 64 }))).toBe("min rank - 64MB");
  });

  it.each([
    ["none.html", /--statement: cannot read .*none\.html: no such file/],
    ["a.pdf", /a\.pdf is a PDF/],
  ])("--statement %s is refused", async (file, message) => {
    const project = new Project({ "a.pdf": "%PDF-1.7" });
    await expect(initIn(project, { statement: project.path(file) })).rejects.toThrow(message);
    expect(project.has("seedbed.toml")).toBe(false);
  });
});

describe("an unknown rule", () => {
  it("is asked for, and an answer is kept", async () => {
    const asked = [];
    const onQuestion = ({ rule, faultOf }) => {
      asked.push([rule, faultOf("much") !== null, faultOf("")]);
      return { scale: " Rank", timeLimitMs: "２.５ sec" }[rule];
    };
    const first = await survey(CONTEST, { objective: "min", onQuestion });
    expect(asked).toEqual(
      ["scale", "timeLimitMs", "memoryLimitMb"].map((rule) => [rule, true, null]),
    );
    expect([rulesOf(first), first.missing]).toEqual(["min rank 2.5s -", ["memoryLimitMb"]]);
    expect(rulesOf(await initIn(first.project, { memoryLimitMb: 64 }))).toBe("min rank 2.5s 64MB");
  });

  it("is not taken from a wrong answer", async () => {
    await expect(survey(CONTEST, { onQuestion: () => "high" })).rejects.toThrow(
      'the objective: expected max or min; found "high"',
    );
  });

  it.each([
    ["tools", CONTEST, {}],
    ["only a solver", { "main.py": "print(input())" }, {}],
    ["only a statement", { "a.md": `${LIMITS}\n# Scoring` }, {}],
    ["only a name", {}, { problem: "mine" }],
    ["a template", CONTEST, { template: "cpp-beam" }],
    ["a tester that does not answer", { "tester.jar": "PK" }, { programs: { java: "" } }],
  ])("stops `run` in a folder with %s, until it is given", async (_name, files, options) => {
    const { project, config } = await survey(files, options);
    expect(config).toContain('\n# objective = ""');
    await expect(
      run({ config: project.path("seedbed.toml"), results: project.path("results") }),
    ).rejects.toThrow(/objective = "max"/);
    expect((await initIn(project, { objective: "min" })).problem.objective).toBe("min");
  });

  it("is not taken from the built-in problem when an objective is given", async () => {
    const { problem } = await survey({}, { objective: "min" });
    expect([problem.objective, problem.name]).toEqual(["min", expect.stringMatching(/^seedbed/)]);
  });
});

import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execute, inScratch, median, type Report, seedbed } from "../support.ts";
import { FILES, LANGUAGES } from "./solvers.ts";

/** The machine's noise only lowers the work, so the best of the rounds counts. */
const ROUNDS = 8;
const BUSY_PROCESSES = 4;
const CRASHES = 20;

interface Case {
  seed: string;
  verdict: string;
  score: number | null;
  metrics: { second: number };
}
interface Run {
  id: string;
  cases: Case[];
}

function inContest(
  work: (run: (...args: string[]) => Run[], folder: string) => void,
): Promise<void> {
  return inScratch((folder) => {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);
    work((...args) => JSON.parse(execute(folder, seedbed("run", ...args, "--json"))).runs, folder);
  });
}

function underLoad<Result>(work: () => Result): Result {
  const busy = Array.from({ length: BUSY_PROCESSES }, () =>
    spawn("sh", ["-c", "while :; do :; done"], { detached: true }),
  );
  try {
    return work();
  } finally {
    for (const each of busy) each.kill();
  }
}

/** The work that a timed solver does on each clock, as a share of that on the plain clock of an idle machine. */
export function clock(report: Report): Promise<void> {
  return inContest((run, folder) => {
    const all = (ms: number, ...flags: string[]): Case[][] =>
      run(
        ...LANGUAGES.map((name) => `${name}:ms=${ms}`),
        "--seeds",
        "0",
        "--jobs",
        "1",
        ...flags,
      ).map(({ cases }) => cases);
    const rounds = Array.from({ length: ROUNDS }, () => ({
      plain: all(200, "--clock", "wall"),
      idle: all(200),
      slow: all(800, "--slowdown", "4"),
      fast: all(20, "--slowdown", "0.1"),
      busy: underLoad(() => all(200, "--time-limit", "600ms")),
      busyPlain: underLoad(() => all(200, "--clock", "wall")),
    }));
    for (const [at, language] of LANGUAGES.entries()) {
      const best = (kind: keyof (typeof rounds)[0]): number =>
        Math.max(...rounds.map((round) => round[kind][at][0].score ?? 0));
      const share = (kind: keyof (typeof rounds)[0], base: "plain" | "idle" = "plain"): number =>
        best(kind) / best(base);
      const unit = "of its work";
      report({ what: `${language}: fair, idle`, value: share("idle"), unit, atLeast: 0.97 });
      report({
        what: "  fair, with four busy processes",
        value: share("busy"),
        unit,
        atLeast: 0.85,
      });
      report({ what: "  plain, with four busy processes", value: share("busyPlain"), unit });
      for (const [kind, factor] of [
        ["slow", 4],
        ["fast", 0.1],
      ] as const)
        report({
          what: `  --slowdown ${factor}: the error of its work`,
          value: 100 * Math.abs(share(kind, "idle") - 1),
          unit: "%",
          atMost: 5,
        });
    }
    const late = rounds
      .flatMap(({ busy }) => busy.flat())
      .filter(({ verdict }) => verdict !== "OK");
    report({
      what: "false TLEs with four busy processes",
      value: late.length,
      unit: "cases",
      atMost: 0,
    });
    for (const flags of [["--clock", "wall"], []]) {
      const [{ cases }] = run("beam", "--seeds", "0-4", "--jobs", "1", ...flags);
      const what = `a beam that sets its width, ${flags.length > 0 ? "plain" : "recorded"}`;
      report({ what, value: Math.max(...cases.map(({ score }) => score ?? 0)), unit: "states" });
      report({
        what: "  its change of width in a turn",
        value: median(cases.map(({ metrics }) => metrics.second)),
        unit: "%",
      });
    }
    for (const { id } of run(
      ...LANGUAGES.map((name) => `${name}:ms=2000,every=1`),
      "--seeds",
      "0",
    )) {
      const line = JSON.parse(
        readFileSync(join(folder, "results", "runs", id, "journal.jsonl"), "utf8"),
      );
      report({
        what: "a recording of 2 s, with a reading at every step",
        value: line.readings[1] / 1024,
        unit: "KB",
        atMost: 64,
      });
    }
  });
}

/** How many late crashes come back under `debug`, at the same step. */
export function replay(report: Report): Promise<void> {
  return inContest((run, folder) => {
    for (const language of LANGUAGES) {
      const [{ id, cases }] = run(`${language}:crash=1,ms=200`, "--seeds", `1-${CRASHES}`);
      const back = cases.filter(({ seed, ...rest }) => {
        const place = /crash at \d+ \d+/.exec(JSON.stringify(rest))?.[0];
        return (
          place !== undefined &&
          execute(folder, seedbed("debug", id, seed, "--json")).includes(place)
        );
      });
      report({
        what: `${language}: crashes that came back`,
        value: back.length,
        unit: `of ${CRASHES}`,
        atLeast: CRASHES - 1,
      });
    }
  });
}

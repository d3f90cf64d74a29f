import { expect } from "vitest";
import { contest } from "./contest.ts";
import { scores, verdicts } from "./project.ts";

/** Every executor must pass this, for the kinds "threads" and "processes". The flags choose the executor. */
export function expectEachCaseOnce(kind, ...flags) {
  const script = `echo "[DATA] seen = $n" >&2; case $n in 11) exit 1;; 12) sleep 99;; 13) echo bad;; 14) head -c 2000000 /dev/zero;; *) echo $((n * TIMES));; esac`;
  const module = `export default { params: { times: 1 }, solve(input, { params }) { const n = parseInt(input); console.error("[DATA] seen = " + n);
      if (n === 11) process.exit(1); while (n === 12); return n === 13 ? "bad\\n" : n === 14 ? "x".repeat(2e6) : n * params.times + "\\n"; } };`;
  const project = contest(script, {
    problem: "invalid_score = 0",
    entry: "params = { times = 1 }",
    files: { "s.js": module },
  });
  const limits = ["--seeds", "0-5", "--time-limit", "1s", "--output-limit", "1MB", ...flags];
  const cases = project.cases("run", `${kind === "threads" ? "s.js" : "main"}:times=2`, ...limits);
  expect([verdicts(cases), scores(cases)]).toEqual([
    ["OK", "RE", "TLE", "WA", "OLE", "OK"],
    [20, null, null, null, null, 30],
  ]);
  expect([cases.map(({ metrics }) => metrics.seen), project.journalled()]).toEqual([
    [10, 11, 12, 13, 14, 15],
    6,
  ]);
  expect([project.ok("output", "last", "5"), project.ok("output", "last", "2", "--log")]).toEqual([
    "30\n",
    "[DATA] seen = 12\n",
  ]);
}

import { chmodSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { contest } from "../support/contest.ts";
import { Project, scores, solver, until } from "../support/project.ts";
import { idsByNote, storedFolder } from "../support/stored.ts";

const objectsOf = (project) => readdirSync(project.path("results/objects"));
const warnings = ({ stderr }) => stderr.split("\n").filter((line) => line.startsWith("warning"));
const editJson = (project, name, changes) =>
  project.write({ [name]: JSON.stringify({ ...JSON.parse(project.read(name)), ...changes }) });

function damageObjects(project, damage = () => "") {
  for (const name of objectsOf(project)) {
    const path = project.path("results/objects", name);
    chmodSync(path, 0o644);
    writeFileSync(path, damage(project.read(`results/objects/${name}`)));
  }
}

describe("a damaged object", () => {
  it.each([
    ["emptied", () => ""],
    ["changed, with its size kept", (text) => "9".repeat(text.length)],
  ])("that was %s is written again by the next run", (_how, damage) => {
    const project = contest("echo $n", {
      files: { "s.ts": solver("return input.split(' ')[0];") },
    });
    project.ok("run", "main", "s.ts", "--seeds", "0");
    damageObjects(project, damage);
    const { stdout, stderr } = project.cli("run", "main", "s.ts", "--seeds", "0", "--json");
    expect(JSON.parse(stdout).runs.map(({ cases }) => scores(cases))).toEqual([[10], [10]]);
    expect(stderr).toMatch(/objects.[0-9a-f]{64} was damaged, and has been written again/);
  });

  it("is repaired from the user's folder by resume, rescore and source", () => {
    const project = contest("echo $n");
    project.ok("run", "--seeds", "0");
    damageObjects(project);
    expect(scores(project.cases("resume", "--seeds", "1"))).toEqual([10, 11]);
    expect(scores(project.cases("rescore"))).toEqual([10, 11]);
    damageObjects(project);
    project.ok("source", "last", "--out", "back");
    expect(project.read("back/main.sh")).toBe(project.read("main.sh"));
  });

  it("with no original costs only that file", () => {
    const project = contest(". ./part.sh; echo $n", { files: { "part.sh": "true" } });
    project.ok("run", "--seeds", "0");
    damageObjects(project, (text) => (text.includes("echo $n") ? "" : text));
    project.write({ "main.sh": "edited" });
    expect(project.refusal("source", "last", "--out", "back")).toMatch(
      /main\.sh could not be restored: .*objects/,
    );
    expect(project.read("back/part.sh")).toBe("true");
    expect(warnings(project.cli("report", "--out", "r.html"))).toEqual([
      expect.stringContaining("is damaged"),
    ]);
  });
});

describe("a lost output", () => {
  it.each(["today's format", "format 1"])(
    "in %s is never replaced by another case's bytes",
    (format) => {
      const project = format === "format 1" ? storedFolder("format-1-all") : contest("echo $n");
      const id =
        format === "format 1"
          ? idsByNote(project).rescored
          : project.json("run", "--seeds", "0-2").runs[0].id;
      rmSync(project.path("results/runs", id, "data.bin"));
      project.ok("resume", id, "--seeds", "10-19");
      expect(project.refusal("output", id, "0")).toMatch(/the output is gone: .*data\.bin/);
      expect(project.ok("output", id, "10")).toMatch(/20\n$/);
      expect(project.refusal("rescore", id)).toContain("is left as it was");
    },
  );

  it("is found by its hash when one byte has changed, and the others stay", () => {
    const project = contest("echo $n");
    const { id } = project.json("run", "--seeds", "0-1").runs[0];
    const data = `results/runs/${id}/data.bin`;
    project.write({ [data]: project.read(data).replace("11", "19") });
    expect(project.refusal("output", id, "1")).toContain("deleted or damaged");
    expect(project.ok("output", id, "0")).toBe("10\n");
  });
});

it("a solver that edits its input harms neither the scorer nor later cases", () => {
  const project = contest("", {
    files: {
      "main.sh": 'read n m < "$1"; chmod u+w "$1"; echo "99 9" > "$1"; echo $n',
      "vis.sh": 'read n m < "$1"; read word < "$2"; echo "Score = $n$word"',
    },
  });
  project.write({
    "seedbed.toml": project.read("seedbed.toml").replace('"main.sh"]', '"main.sh", "{input}"]'),
  });
  for (let round = 0; round < 2; round++)
    expect(
      project.json("run", "main", "main", "--seeds", "0").runs.map(({ cases }) => cases[0].score),
    ).toEqual([1010, 1010]);
});

it.each([
  ["problem", null],
  ["seeds", "@/dev/zero"],
  ["seeds", 7],
  ["limits", { timeMs: "fast" }],
  ["createdAt", "yesterday"],
  ["label", {}],
  ["program", { kind: "command" }],
  ["resumes", [null]],
])("a run whose %s is %j is left out, by name", (key, value) => {
  const project = contest("echo 1");
  const [bad, good] = project.json("run", "main", "main", "--seeds", "0").runs.map(({ id }) => id);
  editJson(project, `results/runs/${bad}/run.json`, { [key]: value });
  const listed = project.cli("list", "--json");
  expect(JSON.parse(listed.stdout).runs.map(({ id }) => id)).toEqual([good]);
  expect(warnings(listed)).toEqual([expect.stringMatching(`${bad}.run\\.json is damaged: ${key}`)]);
  expect(project.json("show", "best").runs[0].id).toBe(good);
  expect(project.refusal("show", bad)).toContain("run.json is damaged");
});

describe("a damaged journal", () => {
  it("gets one warning however many lines are bad, and resume repairs it", () => {
    const project = contest("echo $n");
    project.ok("run", "--seeds", "0-1");
    const [journal] = project.journals();
    project.write({ [journal]: "garbage\n".repeat(11_772) + project.read(journal).split("\n")[0] });
    for (const command of ["list", "show", "list"])
      expect(warnings(project.cli(command)).filter((line) => line.includes("damaged"))).toEqual([
        expect.stringContaining("11772 lines are damaged"),
      ]);
    expect(scores(project.cases("resume"))).toEqual([10, 11]);
    expect(warnings(project.cli("list"))).toEqual([]);
    expect(project.read(journal.replace("jsonl", "damaged"))).toHaveLength(8 * 11_772);
  });

  it("does not pass on a score that has changed by one digit", () => {
    const project = contest("echo $n");
    project.ok("run", "--seeds", "0-1");
    const [journal] = project.journals();
    project.write({ [journal]: project.read(journal).replace('"score":11', '"score":17') });
    expect(scores(project.cases("show"))).toEqual([10]);
  });

  it("is read the same with Windows line ends and blank lines", () => {
    const project = contest("echo $n");
    const before = project.cases("run", "--seeds", "0-1");
    const [journal] = project.journals();
    project.write({ [journal]: `\uFEFF${project.read(journal).replaceAll("\n", "\r\n\r\n")}` });
    expect(project.cases("show")).toEqual(before);
  });
});

describe("a study", () => {
  it.each([
    [{ format: 99 }, "upgrade seedbed"],
    [{ template: null }, "study.json is damaged: template"],
  ])("with %j is left out, and its runs stay", (changes, message) => {
    const project = storedFolder("format-1-all");
    const { sweep } = idsByNote(project);
    editJson(project, `results/studies/${sweep}/study.json`, changes);
    const listed = project.cli("list", "--json");
    expect(warnings(listed)).toEqual([expect.stringContaining(message)]);
    expect(JSON.parse(listed.stdout).runs.filter(({ note }) => note === "sweep")).toHaveLength(2);
  });

  it.each(["format-1-all", "format-2"])("in %s keeps its winner when runs are deleted", (name) => {
    const project = storedFolder(name);
    const id = idsByNote(project).tuning;
    const { best, runs } = project.json("show", id);
    const winner = runs.find(({ params }) => params.x === best.params.x);
    for (const gone of [runs[1], winner, runs[0], runs.at(-2)]) {
      rmSync(project.path("results/runs", gone.id), { recursive: true, force: true });
      const shown = project.cli("show", id, "--json");
      expect(JSON.parse(shown.stdout).best.params).toEqual(best.params);
      expect(shown.stderr).toMatch(/has lost \d of its runs/);
    }
    expect(project.json("resume", id).comparisons).toHaveLength(1);
  });

  it("that is unfinished goes on without a deleted run", () => {
    const project = storedFolder("format-1-all");
    const id = idsByNote(project)["unfinished tuning"];
    for (const { id: gone } of project.json("show", id).runs.slice(0, 2))
      rmSync(project.path("results/runs", gone), { recursive: true });
    const { tuning } = project.json("resume", id);
    expect(tuning.complete).toBe(true);
    expect(tuning.candidates[0]).toMatchObject({ params: { x: 40 }, isDefault: true });
  });
});

describe("the index", () => {
  it("gives the same answers when it is deleted or damaged, and sees edits by hand", () => {
    const project = storedFolder("format-1-all");
    const before = project.ok("list", "--all", "--json");
    expect(project.ok("list", "--all", "--json")).toBe(before);
    const [file] = readdirSync(project.path("results/index"));
    project.write({ [`results/index/${file}`]: "garbage" });
    expect(project.cli("list", "--all", "--json")).toMatchObject({
      stdout: before,
      stderr: expect.stringContaining(file),
    });
    expect(project.cli("list", "--all", "--json")).toMatchObject({ stdout: before, stderr: "" });
    rmSync(project.path("results/index"), { recursive: true });
    expect(project.ok("list", "--all", "--json")).toBe(before);

    const { queue, pruned } = idsByNote(project);
    editJson(project, `results/runs/${queue}/run.json`, { note: "renamed" });
    rmSync(project.path("results/runs", pruned), { recursive: true });
    const after = idsByNote(project);
    expect([after.renamed, after.pruned]).toEqual([queue, undefined]);
  });
});

describe("prune", () => {
  const twoRuns = () => {
    const project = contest("echo $n");
    const old = project.json("run", "--seeds", "5").runs[0].id;
    project.write({ "main.sh": "read n m; echo 1" });
    project.ok("run", "--seeds", "0");
    return { project, old };
  };

  it("deletes what only a deleted run needed, and copies of pruned outputs", () => {
    const { project, old } = twoRuns();
    const all = objectsOf(project);
    project.ok("prune", "--keep", "0");
    expect(objectsOf(project)).toEqual(all);
    expect(project.has("results/latest/main")).toBe(false);
    rmSync(project.path("results/runs", old), { recursive: true });
    expect(project.json("prune", "--dry-run").otherBytes).toBeGreaterThan(0);
    expect(objectsOf(project)).toEqual(all);
    project.ok("prune");
    expect(objectsOf(project)).toHaveLength(all.length - 2);
    project.write({ "main.sh": "exit 1" });
    expect(scores(project.cases("resume", "--seeds", "5"))).toEqual([1, 1]);
  });

  it("keeps every object while a run cannot be read", () => {
    const { project, old } = twoRuns();
    const all = objectsOf(project);
    editJson(project, `results/runs/${old}/run.json`, { format: 99 });
    expect(project.cli("prune").stderr).toContain("a run that cannot be read may need them");
    expect(objectsOf(project)).toEqual(all);
  });

  it("leaves the files of a run that is going on", async () => {
    const project = contest(
      'touch "$HERE/started"; until [ -e "$HERE/go" ]; do sleep 0.02; done; echo $n',
    );
    project.env.HERE = project.folder;
    const { done } = project.start("run", "--seeds", "0", "--time-limit", "1m");
    await until(() => project.has("started"));
    const all = objectsOf(project);
    expect(project.cli("prune", "--keep", "0").stderr).toContain("another seedbed command");
    expect(objectsOf(project)).toEqual(all);
    project.write({ go: "" });
    expect((await done).status).toBe(0);
  });

  it("frees space when nothing more can be written", () => {
    const { project, old } = twoRuns();
    const { status, stderr } = project.withFileLimit(0, "prune", "--keep", "0");
    expect(status, stderr).toBe(0);
    expect(existsSync(project.path("results/runs", old, "data.bin"))).toBe(false);
    expect(scores(project.cases("resume", old, "--seeds", "6"))).toEqual([15, 16]);
    expect(project.refusal("output", old, "5")).toContain("is gone");
  });
});

it("input without end is refused", () => {
  const keys = Array.from({ length: 500_000 }, (_, at) => `k${at} = 1`).join("\n");
  const project = new Project({ "big.toml": keys });
  expect(project.refusal("run", "noop", "--seeds", "@/dev/zero")).toContain("larger than");
  expect(project.refusal("run", "noop", "--seeds", Array(300).fill("0-999999").join())).toContain(
    "1,000,000",
  );
  expect(project.refusal("run", "--config", "big.toml")).toContain("big.toml is larger than 1 MB");
  expect(project.refusal("run", "--config", "/dev/zero")).toContain("larger than");
  expect(project.refusal("score", "/dev/zero", "/dev/zero")).toContain("larger than");
});

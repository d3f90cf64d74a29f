import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { expect, it } from "vitest";
import { expectApplyToRefuseEdits, TOY_CONFIG } from "../support/apply.ts";
import { contest } from "../support/contest.ts";
import { Project, scores, solver } from "../support/project.ts";

const HASH = "a".repeat(64);

/** Every path under a folder, with the text of each file. */
const hashIfThere = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .map((entry) => [`${entry.path}/${entry.name}`, entry.isFile()])
      .map(([path, isFile]) => [path, isFile ? readFileSync(path, "latin1") : null]),
  );

const FOREIGN = Object.fromEntries(
  [
    "latest/mine.txt",
    "latest/main/notes.txt",
    "latest/main/0099.txt",
    "latest/other/0000.txt",
    "inputs/mine.txt",
    "inputs/mine/7",
    `inputs/${HASH}/7`,
    "builds/v1/mine.txt",
    "builds/draft.txt",
    `builds/program-${HASH.slice(32)}/notes.txt`,
    "built/v1/mine.txt",
    "tmp/mine.backup/a.txt",
    "objects/mine.txt",
    `objects/${HASH}`,
    "runs/mine/data.bin",
    "runs/mine/journal.jsonl.old.tmp",
  ].map((name) => [`results/${name}`, "mine"]),
);

it("prune changes nothing in a folder that is no store", () => {
  const project = new Project(FOREIGN);
  const before = hashIfThere(project.path("results"));
  project.ok("prune", "--keep", "0");
  expect(hashIfThere(project.path("results"))).toEqual(before);
});

it("run and prune keep the user's files in a store, and follow no link", () => {
  const project = contest("echo $n", { files: { ...FOREIGN, [`elsewhere/${HASH}/a`]: "mine" } });
  project.ok("run", "--seeds", "0-2");
  project.write({ "results/latest/main/0001.txt": "edited" });
  const { stderr } = project.cli("run", "--seeds", "0-1");
  expect(stderr).toContain("seedbed did not write");
  expect(project.has("results/latest/main/0002.txt")).toBe(false);
  symlinkSync(project.path("elsewhere", HASH), project.path("results/built", HASH));
  // The last release kept no list of its copies.
  rmSync(project.path("results/written"), { recursive: true });
  expect(project.json("prune", "--keep", "0").pruned).toHaveLength(2);
  expect(readdirSync(project.path("results/latest/main"))).toEqual([
    "0001.txt",
    "0099.txt",
    "notes.txt",
  ]);
  const kept = [...Object.keys(FOREIGN), `results/built/${HASH}/a`];
  expect(kept.filter((name) => !project.has(name))).toEqual([]);
});

const WITH_MODULE = `${TOY_CONFIG}use = "main.js"\n`;

it.each([
  ["bundle main --out file.js", "file.js"],
  ["report --out file.html", "file.html"],
  ["gen --seeds 0-1 --out folder", "folder/0001.txt"],
  ["source last --out folder", "folder/main.js"],
])("%s replaces only what it wrote, unless it is forced", (command, file) => {
  const project = new Project({ "seedbed.toml": WITH_MODULE, "main.js": solver('return "1";') });
  const words = command.split(" ");
  project.ok("run", "--seeds", "0");
  project.write({ [file]: "mine" });
  expect(project.refusal(...words)).toContain(`${file} exists`);
  expect([project.read(file), project.has("folder/0000.txt")]).toEqual(["mine", false]);
  project.ok(...words, "--force");
  const first = project.read(file);
  project.write({
    "main.js": solver('return "2";'),
    "seedbed.toml": WITH_MODULE.replace('"echo"', '"echo", 5'),
  });
  project.ok("run", "--seeds", "0");
  project.ok(...words);
  expect(project.read(file)).not.toBe(first);
  project.write({ [file]: `${project.read(file)}# edited\n` });
  project.refusal(...words);
});

it("a bundle's size limit may be in KB, and its check needs the contest's time limit", () => {
  const project = new Project({
    "seedbed.toml": `${WITH_MODULE}[bundle]\nsize_limit = "2KB"\n`,
    "main.js": solver(`return "${"1".repeat(2048)}";`),
  });
  expect(project.refusal("bundle", "main", "--out", "a.js")).toContain("the limit is 2 KiB");
  expect(project.refusal("bundle", "main", "--out", "a.js", "--check")).toContain("time_limit = ");
});

it("CSV has none of a solver's control characters", () => {
  const project = contest(String.raw`printf '[DATA] e = \033[31m\302\233\007x\n' >&2; echo 1`);
  expect(project.ok("run", "--seeds", "0", "--csv")).toContain(",\uFFFD\uFFFDx\n");
});

const many = (folder) =>
  Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`${folder}/${at + 100}`, "1\n"]));
const DATA = {
  "data/count": "1\n",
  "deep/er/count": "1\n",
  "table.bin": `1\n${"x".repeat(2 ** 21)}`,
  "helper.sh": "one=1\n",
  ...many("wide"),
};
const READ = `. ./helper.sh; sum=$one
for name in data/count deep/er/count table.bin wide/198 wide/199; do
  read word < $name; sum=$((sum + word))
done
echo $((sum + $(ls wide data deep/er | wc -l)))`;
const CLEAN_SCORE = 6 + 102 + 5;

function expectNoHarm(project, expected, ...words) {
  const read = () => Object.keys(DATA).map((name) => project.has(name) && project.read(name));
  const cases = project.cases("run", ...words, "--seeds", "0-2", "--jobs", "1");
  expect(scores(cases)).toEqual([expected, expected, expected]);
  expect(read()).toEqual(Object.values(DATA));
  expect(["new", "data/new", "deep/er/new"].filter((name) => project.has(name))).toEqual([]);
}

it.each([
  "echo 9 | tee data/count deep/er/count table.bin wide/199 > helper.sh",
  "printf 9 1<> table.bin; printf 9 1<> wide/199; printf one=9 1<> helper.sh",
  "rm -r ./*",
  "touch new data/new deep/er/new; mv wide/198 wide/moved; mv deep moved",
  "chmod 0 helper.sh table.bin data; chmod 500 deep/er .",
  'rm -r data; ln -s wide data; rm -r "$PWD"',
])("neither the user nor the next case sees this: %s", (harm) => {
  expectNoHarm(contest(`${READ}\n${harm}`, { files: DATA }), CLEAN_SCORE);
});

it("the user's own links lead to copies too", () => {
  const project = contest(`${READ}\necho 9 | tee link/er/count > file`, { files: DATA });
  symlinkSync(project.path("deep"), project.path("link"));
  symlinkSync(project.path("data/count"), project.path("file"));
  expectNoHarm(project, CLEAN_SCORE);
});

it("a solver under a tester changes nothing either", () => {
  const project = contest(`${READ}\nrm -r deep table.bin`, {
    files: { ...DATA, "tester.sh": 'echo "Score = $(echo 1 | "$@")" >&2' },
    problem: 'tester = ["sh", "tester.sh"]',
    scorer: false,
  });
  expectNoHarm(project, CLEAN_SCORE);
});

it("nor does a module, while it is loaded or later", () => {
  const body = `const count = fs.readFileSync("deep/er/count", "utf8");
    fs.writeFileSync("deep/er/count", "9");
    return count;`;
  const top = 'import fs from "node:fs"; fs.writeFileSync("new", "");';
  expectNoHarm(contest("", { files: { ...DATA, "module.js": solver(body, top) } }), 1, "module.js");
});

it("of pahcer's step, only the declared files reach the user", () => {
  const project = new Project({
    ...DATA,
    ...Object.fromEntries([0, 1, 2].map((seed) => [`in/${seed}.txt`, "1\n"])),
    "main.sh": `echo "Score = $(${READ})"; rm -r deep; touch new`,
    "pahcer_config.toml": `[problem]
problem_name = "toy"
objective = "Max"
score_regex = 'Score = (?P<score>\\d+)'
[test]
start_seed = 0
end_seed = 3
[[test.test_steps]]
program = "sh"
args = ["main.sh"]
stdin = "in/{SEED}.txt"
stdout = "out/{SEED}.txt"
measure_time = true`,
  });
  expectNoHarm(project, CLEAN_SCORE);
  expect(project.read("out/2.txt")).toBe(`Score = ${CLEAN_SCORE}\n`);
});

it("a compile cache stays for the next case, but not in the user's folder", () => {
  const project = contest("mkdir -p __pycache__; echo >> __pycache__/a; wc -l < __pycache__/a");
  expect(scores(project.cases("run", "--seeds", "0-2", "--jobs", "1"))).toEqual([1, 2, 3]);
  expect(existsSync(project.path("__pycache__"))).toBe(false);
});

const TUNED = {
  "a config's parameter": {
    files: {
      "seedbed.toml": `${TOY_CONFIG}command = ["sh", "main.sh"]\nparams = { W = 1 }\n`,
      "main.sh": "read n; echo $((100 * W + n))",
    },
    edits: [
      ["seedbed.toml", "W = 1", "W = 3"],
      ["seedbed.toml", "W = 1", "V = 1"],
    ],
    applied: ["seedbed.toml", "W = 7"],
  },
  "a module's default": {
    files: {
      "seedbed.toml": WITH_MODULE,
      "main.js":
        "export default {\n  params: { W: 1 },\n  solve: (n, { params }) => String(100 * params.W + Number(n)),\n};\n",
    },
    edits: [["main.js", "W: 1", "W: 3"]],
    applied: ["main.js", "W: 7"],
  },
};

it.each(Object.entries(TUNED))("--apply refuses %s that has changed", (_, tuned) => {
  expectApplyToRefuseEdits(tuned);
});

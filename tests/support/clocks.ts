/** Clocks that a test controls. They reach the commands of `newProcess` and `start`. */

/** Runs some code first in every Node process of the project. */
export function preload(project, code) {
  project.write({ ".preload.cjs": code });
  project.env.NODE_OPTIONS = `--require ${JSON.stringify(project.path(".preload.cjs"))}`;
}

const CLOCKS = {
  programs: "performance.now = now",
  modules: "process.hrtime.bigint = () => BigInt(now()) * 1_000_000n",
};

/**
 * Stops the clock by which seedbed limits "programs" or "modules". Its time is then the size of the
 * file $CLOCK, with a byte for each millisecond.
 */
export function stopClock(project, kind) {
  project.env.CLOCK = project.path(".clock");
  project.write({ ".clock": "" });
  const now = `() => require("node:fs").statSync(${JSON.stringify(project.env.CLOCK)}).size`;
  preload(project, `const now = ${now}; ${CLOCKS[kind]};`);
}

/** Code that moves a stopped clock forward. */
export const passInShell = (ms) => `printf '%${ms}s' '' >> "$CLOCK"`;
export const passInModule = (ms) =>
  `(await import("node:fs")).appendFileSync(process.env.CLOCK, " ".repeat(${ms}));`;

/** Makes each of seedbed's own sleeps last one millisecond. */
export function shortenSleeps(project) {
  preload(
    project,
    `const timers = require("node:timers/promises");
    const sleep = timers.setTimeout;
    timers.setTimeout = (_ms, ...rest) => sleep(1, ...rest);`,
  );
}

/** The cases of a command in a new process. */
export function casesOnClock(project, ...args) {
  const { status, stdout, stderr } = project.newProcess(...args, "--clock", "wall", "--json");
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout).runs[0].cases;
}

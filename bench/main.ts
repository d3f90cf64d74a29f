/**
 * `npm run bench [SECTION...]`. Run it on a machine that does nothing else.
 *
 * Each section states its own targets. Two need other people's code, and are measured by hand, as docs/figures.md says:
 * the beams are at least 1.3 times as fast as public libraries, with a goal of 2; and `init` and `run` work in 17 of
 * 20 unseen contest folders.
 */

import { thisMachine } from "../harness/system/machine.ts";
import { formatNumber } from "../harness/views/format.ts";
import { best } from "./best.ts";
import { builds } from "./builds.ts";
import { clock, replay } from "./clock/index.ts";
import { statistics } from "./evidence.ts";
import { failures } from "./failures.ts";
import { hosts } from "./hosts.ts";
import { annealing, beam, cppTemperatures } from "./library/index.ts";
import { contest } from "./long-contest.ts";
import { page } from "./page.ts";
import { processes } from "./processes.ts";
import { queue } from "./queue.ts";
import { bundled, moves, timeLimits, treeBeam } from "./scores.ts";
import { store } from "./store.ts";
import type { Measurement, Report } from "./support.ts";
import { temperatures } from "./temperatures/index.ts";
import { threads } from "./threads.ts";
import { buildShare } from "./tuning/build-share.ts";
import {
  tuningHard,
  tuningKnown,
  tuningReal,
  tuningUnseen,
  tuningWithCost,
} from "./tuning/race.ts";
import { tuningTruth } from "./tuning/truth.ts";

type Sections = Record<string, (report: Report) => Promise<void>>;

const USUAL: Sections = {
  threads,
  processes,
  builds,
  clock,
  store,
  contest,
  statistics,
  best,
  annealing,
  beam,
  page,
  queue,
  hosts,
};
/** Each takes up to half an hour, so they run only when named. */
const SLOW: Sections = {
  tuning: tuningKnown,
  "tuning-unseen": tuningUnseen,
  "tuning-hard": tuningHard,
  "tuning-cost": tuningWithCost,
  "tuning-truth": tuningTruth,
  "tuning-real": tuningReal,
  "tuning-builds": buildShare,
  "cpp-temperatures": cppTemperatures,
  failures,
  temperatures,
  replay,
  moves,
  "tree-beam": treeBeam,
  "time-limits": timeLimits,
  bundle: bundled,
};
const ALL = { ...USUAL, ...SLOW };

function report({ what, value, unit, atMost, atLeast }: Measurement): void {
  const met = value <= (atMost ?? value) && value >= (atLeast ?? value);
  const bound =
    atMost === undefined ? `at least ${formatNumber(atLeast)}` : `at most ${formatNumber(atMost)}`;
  const verdict = (atMost ?? atLeast) === undefined ? "" : `${met ? "met" : "MISSED"}: ${bound}`;
  const figure = formatNumber(value >= 1000 ? Math.round(value) : Number(value.toPrecision(3)));
  console.log(`  ${what.padEnd(46)}${figure.padStart(9)} ${unit.padEnd(17)}${verdict}`.trimEnd());
  if (!met) process.exitCode = 1;
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);
if (names.some((name) => !Object.hasOwn(ALL, name))) {
  console.error(`The sections are: ${Object.keys(ALL).join(", ")}`);
  process.exit(2);
}
const { cpu, cores, node } = thisMachine();
console.log(`${cpu}, ${cores} cores, Node ${node}`);
for (const name of names) {
  console.log(name);
  await ALL[name](report).catch((error: Error) => {
    console.log(`  not measured: ${error.message}`);
    process.exitCode = 1;
  });
}

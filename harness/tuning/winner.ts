/** The settings of a search's last round, and the one that wins. */

import type { Params, Random } from "../../contracts/index.ts";
import { formatParams } from "../model/solver-spec.ts";
import { groupBy, mean } from "../statistics/scores.ts";
import type { Beliefs } from "./beliefs.ts";
import { idleAxes } from "./idle-axes.ts";
import type { Observation } from "./observations.ts";
import { logistic } from "./risk.ts";
import { STANDING_OUT } from "./scouting.ts";
import { isDefaults } from "./search.ts";
import { decode, encode, isInside, type Point } from "./space.ts";
import type { Surface } from "./surface.ts";

/** The finalists keep these distances from a region that fails, as log-odds. */
const FINAL_LOG_ODDS = [-1, -2.5, -5, -8];

/**
 * The trials of each setting that did not break, in the latest round that is not lost. A round is lost if all but the
 * defaults broke or fell off a cliff.
 */
function latestSound({ search, all, parts }: Beliefs): Observation[][] {
  const own = all.filter(
    ({ trial, count }) =>
      count > 0 && parts.some(({ surface }) => surface.inputClass === trial.inputClass),
  );
  const cliff = mean(parts.map(({ surface }) => surface.region.cliff));
  const lossOf = (trials: Observation[]): number => mean(trials.map(({ loss }) => loss ?? 0));
  const isUsual = ([{ trial }]: Observation[]): boolean => isDefaults(search, trial);
  const rounds = [...groupBy(own, ({ trial }) => trial.round).values()].map((round) => {
    const settings = [...groupBy(round, ({ trial }) => formatParams(trial.params)).values()];
    const classes = Math.max(...settings.map(({ length }) => length));
    const whole = settings.filter(({ length }) => length === classes);
    const sound = whole.filter(([first]) => !parts.some(({ surface }) => surface.breaks(first)));
    const limit = Math.min(...sound.filter(isUsual).map(lossOf)) + cliff;
    const standing = sound.filter((trials) => lossOf(trials) < limit);
    return { sound, isLost: standing.length < whole.length && standing.every(isUsual) };
  });
  return (rounds.findLast(({ isLost }) => !isLost) ?? rounds.at(-1))?.sound ?? [];
}

/**
 * The model's best settings, the safest first, each with the defaults of the parameters that should keep them. Beside a
 * cliff, the models can overlook a large effect, so one more setting keeps no default.
 */
export function finalists(beliefs: Beliefs, tried: readonly Point[], random: Random): Params[] {
  const { space, defaults } = beliefs.search;
  const points: Point[] = [];
  // Settings that are nearly the same would only share the round's few cases.
  for (const most of FINAL_LOG_ODDS)
    if (points.length === 0 || beliefs.logOddsOf(points[0]) > most)
      points.unshift(beliefs.best([...points, ...tried], most, random));
  // The defaults are put in last, since the models only guess where an edge is at a default that is far away.
  const idle = idleAxes(beliefs, points[0]).map((axis) => space[axis].name);
  const kept = Object.fromEntries(idle.map((name) => [name, defaults[name]]));
  const tops = points.map((point) => ({ ...decode(space, point), ...kept }));
  return idle.length < space.length ? [...tops, decode(space, points[0])] : tops;
}

/** The cases of a setting at a sharp edge show that it is safe. A gradual risk costs what its failures would. */
function expectedCost(surface: Surface, point: Point): number {
  const rate = surface.risk.isGradual ? logistic(surface.logOddsOf(point)) : 0;
  return surface.costOf(point, Number.POSITIVE_INFINITY) + rate * surface.price;
}

/** The index of the winning trial, or of the first with the defaults if they win. Null if every setting failed. */
export function winnerOf(beliefs: Beliefs): number | null {
  const { search, all } = beliefs;
  const entries = latestSound(beliefs).map((trials) => {
    const [{ trial }] = trials;
    const point = encode(search.space, trial.params);
    const cost = isInside(point)
      ? beliefs.total((surface) => expectedCost(surface, point))
      : Number.MAX_VALUE;
    const noise = mean(trials.map(({ noise: own, size }) => own * size ** 2)) / trials.length;
    const loss = mean(trials.map(({ loss: own, size }) => size * (own ?? 0)));
    const changed = search.space.filter(({ name }) => trial.params[name] !== search.defaults[name]);
    return { trial, cost, loss, noise, changes: trial.isFinal ? changed.length : 0 };
  });
  const fewest = Math.min(...entries.map(({ changes }) => changes || search.space.length));
  const ranked = entries.sort(
    (a, b) => Number(a.changes > fewest) - Number(b.changes > fewest) || a.cost - b.cost,
  );
  // A measurement counts for more than the model, and than few changes.
  const winner = ranked.find((own) =>
    ranked.every(
      ({ loss, noise }) => own.loss - loss <= STANDING_OUT * Math.sqrt(own.noise + noise) + 1e-12,
    ),
  );
  if (winner === undefined) return null;
  const isWinner = ({ trial }: Observation): boolean =>
    isDefaults(search, winner.trial) ? isDefaults(search, trial) : trial === winner.trial;
  return all.findIndex(isWinner);
}

/** The shapes of simulated solvers: how much each setting loses. */

import type { Random } from "../../contracts/index.ts";
import { mean, sum } from "../../harness/statistics/scores.ts";
import { dot } from "../../harness/tuning/linear-algebra.ts";
import { heavy, normal } from "../simulation.ts";

/** The share of the score that is lost at a point of the unit cube. Null is a failure. */
export type Loss = (point: number[]) => number | null;

export interface Family {
  name: string;
  parameters: number;
  budget?: number;
  /** What each new setting costs, in cases. */
  cost?: number;
  /** `peak` is where the loss is 0, or near there. */
  lossOf(peak: number[], random: Random): Loss;
  /** Whether each seed has its own edge, as with a time limit. Otherwise a setting beside the edge is safe. */
  shiftsEdge?: boolean;
  noise?(random: Random): number;
  /** Axes that are whole numbers from 0 to that count, or that have so many choices. */
  whole?: number[];
  choices?: number[];
}

export const between = (random: Random, low: number, high: number): number =>
  low + (high - low) * random.next();
const spread = (random: Random, low: number, high: number): number =>
  low * (high / low) ** random.next();
const offsets = (point: number[], peak: number[]): number[] =>
  peak.map((best, axis) => point[axis] - best);
const squashed = (loss: number): number => 0.5 * Math.tanh(2 * loss);

/** Coupled, lopsided and of uneven weight. A random setting loses about 4%. */
function bowl(peak: number[], random: Random, active = peak.length): (point: number[]) => number {
  const axes = peak.slice(0, active).map(() => ({
    weight: spread(random, 0.2, 3),
    coupling: between(random, -0.6, 0.6),
    other: random.int(active),
    lopsided: spread(random, 1 / 3, 3),
  }));
  const total = sum(axes.map(({ weight }) => weight));
  return (point) => {
    const off = offsets(point, peak);
    const parts = axes.map(({ weight, coupling, other, lopsided }, axis) => {
      const way = off[axis] + (other === axis ? 0 : coupling * off[other]);
      return weight * way ** 2 * (way > 0 ? lopsided : 1 / lopsided);
    });
    return squashed((0.25 * sum(parts)) / total);
  };
}

/** The score rises along two axes up to an edge. Beyond it, the loss is `beyond`. */
function edge(peak: number[], random: Random, beyond: number | null): Loss {
  const inner = bowl(peak.with(0, peak[0] + 0.2), random);
  const slant = between(random, 0, 0.6);
  return (point) => (point[0] - peak[0] + slant * (point[1] - peak[1]) > 0 ? beyond : inner(point));
}

/** The score rises along two axes, each up to a limit of its own. */
function corner(peak: number[], random: Random, beyond: number | null): Loss {
  const inner = bowl(peak.with(0, peak[0] + 0.2).with(1, peak[1] + 0.2), random);
  return (point) => (point[0] > peak[0] || point[1] > peak[1] ? beyond : inner(point));
}

/** Each axis of `off`, mixed with a share of all the others. */
function mixer(size: number, share: number, random: Random): (off: number[]) => number[] {
  const rows = Array.from({ length: size }, () =>
    Array.from({ length: size }, () => (share * normal(random)) / Math.sqrt(size)),
  );
  return (off) => rows.map((row, axis) => off[axis] + dot(row, off));
}

const KNOWN_SHAPES: Record<string, Family["lossOf"]> = {
  bowl,
  "turned bowl": (peak, random) => {
    const [mixed, weights] = [
      mixer(peak.length, 0.6, random),
      peak.map(() => spread(random, 0.3, 3)),
    ];
    return (point) =>
      squashed(
        0.2 * mean(mixed(offsets(point, peak)).map((way, axis) => weights[axis] * way ** 2)),
      );
  },
  walls: (peak, random) => {
    const axes = peak.map(() => ({
      weight: spread(random, 0.3, 3),
      side: random.next() < 0.5 ? -1 : 1,
    }));
    const part = (way: number): number =>
      way > 0 ? 0.8 * way ** 2 : 0.06 * (Math.hypot(way, 0.1) - 0.1);
    return (point) =>
      squashed(
        mean(offsets(point, peak).map((own, at) => axes[at].weight * part(axes[at].side * own))),
      );
  },
  "bent valley": (peak, random) => {
    const bends = peak.map(() => between(random, -1.5, 1.5));
    return (point) => {
      const off = offsets(point, peak);
      const parts = off.map(
        (own, axis) =>
          0.15 * own ** 2 +
          (axis === 0 ? 0 : (own - bends[axis] * off[axis - 1] ** 2 - 0.5 * off[axis - 1]) ** 2),
      );
      return squashed(0.3 * mean(parts));
    };
  },
  "sharp peak": (peak, random) => {
    const rows = peak.map(() => ({
      weight: spread(random, 0.3, 3),
      mix: peak.map(() => (0.5 * normal(random)) / Math.sqrt(peak.length)),
    }));
    return (point) => {
      const off = offsets(point, peak);
      const ways = rows.map(
        ({ mix }, axis) => off[axis] + sum(mix.map((share, other) => share * off[other])),
      );
      return squashed(
        0.12 * mean(ways.map((way, axis) => rows[axis].weight * Math.abs(way) ** 1.2)),
      );
    };
  },
  "gain and cost": (peak, random) => {
    const axes = peak.map(() => ({
      weight: spread(random, 0.1, 3),
      rate: between(random, 2, 7) * (random.next() < 0.5 ? -1 : 1),
    }));
    return (point) => {
      const parts = offsets(point, peak).map(
        (own, axis) =>
          axes[axis].weight * (Math.exp(axes[axis].rate * own) - axes[axis].rate * own - 1),
      );
      return 0.5 * (1 - Math.exp(-0.06 * mean(parts)));
    };
  },
  bell: (peak, random) => {
    const [mixed, widths] = [
      mixer(peak.length, 0.4, random),
      peak.map(() => spread(random, 0.2, 0.8)),
    ];
    return (point) => {
      const ways = mixed(offsets(point, peak)).map((way, axis) => (way / widths[axis]) ** 2);
      return 0.1 * (1 - Math.exp(-mean(ways)));
    };
  },
  ripples: (peak, random) => {
    const waves = peak.map(() => ({
      weight: spread(random, 0.3, 3),
      pace: between(random, 12, 25),
    }));
    return (point) =>
      mean(
        offsets(point, peak).map(
          (own, axis) =>
            waves[axis].weight * (0.2 * own ** 2 + 0.003 * (1 - Math.cos(waves[axis].pace * own))),
        ),
      );
  },
};

const inSizes = (shapes: typeof KNOWN_SHAPES): Family[] =>
  Object.entries(shapes).flatMap(([name, lossOf]) =>
    [3, 6, 12].map((parameters) => ({ name, parameters, lossOf })),
  );

/** The tuner was developed on these, and on `HARD`. */
export const KNOWN: Family[] = inSizes(KNOWN_SHAPES);

export const HARD: Family[] = [
  ...[3, 6].map((parameters) => ({ name: "budget of 200", parameters, budget: 200, lossOf: bowl })),
  { name: "cliff", parameters: 4, lossOf: (peak, random) => edge(peak, random, 0.3) },
  { name: "two cliffs", parameters: 4, lossOf: (peak, random) => corner(peak, random, 0.3) },
  {
    name: "two failing limits",
    parameters: 4,
    lossOf: (peak, random) => corner(peak, random, null),
  },
  { name: "failing region", parameters: 4, lossOf: (peak, random) => edge(peak, random, null) },
  {
    name: "failing by degrees",
    parameters: 4,
    shiftsEdge: true,
    lossOf: (peak, random) => edge(peak, random, null),
  },
  {
    name: "plateau",
    parameters: 4,
    lossOf(peak, random) {
      const inner = bowl(peak, random);
      return (point) => Math.min(0.03, 6 * inner(point));
    },
  },
  { name: "whole numbers", parameters: 5, whole: [4, 8, 8, 20, 50], lossOf: bowl },
  {
    name: "choices",
    parameters: 5,
    choices: [0, 0, 0, 3, 5],
    lossOf(peak, random) {
      const inner = bowl(peak, random, 3);
      const [first, second] = [3, 5].map((count) =>
        Array.from({ length: count }, () => ({
          cost: between(random, 0, 0.02),
          move: between(random, -0.15, 0.15),
        })),
      );
      return (point) => {
        const own = [first[Math.round(point[3] * 2)], second[Math.round(point[4] * 4)]];
        return (
          own[0].cost +
          own[1].cost +
          inner(point.with(0, point[0] + own[0].move).with(1, point[1] + own[1].move))
        );
      };
    },
  },
  { name: "idle parameters", parameters: 10, lossOf: (peak, random) => bowl(peak, random, 3) },
  { name: "heavy tails", parameters: 6, lossOf: bowl, noise: (random) => 3 * heavy(random) },
  {
    name: "wild cases",
    parameters: 4,
    lossOf: bowl,
    noise: (random) => normal(random) - (random.next() < 0.02 ? 60 : 0),
  },
];

const UNSEEN_SHAPES: Record<string, Family["lossOf"]> = {
  chain: (peak, random) => {
    const links = peak.map(() => ({
      weight: spread(random, 0.3, 3),
      lean: between(random, -1, 1),
    }));
    return (point) => {
      const off = offsets(point, peak);
      const parts = links.map(({ weight, lean }, axis) => {
        const way = off[axis] - 0.7 * (off[axis - 1] ?? 0);
        return weight * way ** 2 * (1 + 0.7 * lean * Math.tanh(4 * way));
      });
      return squashed(0.18 * mean(parts));
    };
  },
  "flat top": (peak, random) => {
    const [mixed, weights] = [
      mixer(peak.length, 0.3, random),
      peak.map(() => spread(random, 0.3, 3)),
    ];
    const part = (way: number): number => 0.35 * Math.abs(way) ** 3 + 0.05 * way ** 2;
    return (point) =>
      squashed(mean(mixed(offsets(point, peak)).map((way, axis) => weights[axis] * part(way))));
  },
  "a few strong": (peak, random) => {
    const [mixed, paces] = [mixer(peak.length, 0.3, random), peak.map(() => between(random, 2, 6))];
    return (point) => {
      const parts = mixed(offsets(point, peak)).map(
        (way, axis) => Math.log(Math.cosh(paces[axis] * way)) / paces[axis] / (axis + 1),
      );
      return 1 - Math.exp(-0.1 * sum(parts));
    };
  },
  "levelling off": (peak, random) => {
    const axes = peak.map(() => ({
      weight: spread(random, 0.3, 3),
      widths: [0, 1].map(() => between(random, 0.2, 0.6)),
    }));
    return (point) => {
      const parts = offsets(point, peak).map((way, axis) => {
        const { weight, widths } = axes[axis];
        return (weight * way ** 2) / (way ** 2 + widths[Number(way > 0)] ** 2);
      });
      return 0.09 * mean(parts);
    };
  },
};

/** The tuner was not run on these until its design was fixed. */
export const UNSEEN: Family[] = inSizes(UNSEEN_SHAPES);

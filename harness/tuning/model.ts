import { mean, sum } from "../statistics/scores.ts";

export interface Observation {
  point: number[];
  value: number;
  /** The variance of the value's error. */
  noise: number;
}

export interface Belief {
  mean: number;
  sd: number;
}

const LENGTHS = [0.2, 0.45, 1, 2.5];
const FIRST_LENGTH = 0.45;
/** The spread that is expected of the whole space, against that of the points tried, which crowd together. */
const AMPLITUDE = 2;
const JITTER = 1e-4;

/** Solves L·x = b, for a lower-triangular L. */
function forward(lower: Float64Array[], right: ArrayLike<number>): Float64Array {
  const solution = new Float64Array(right.length);
  for (let row = 0; row < right.length; row++) {
    let rest = right[row];
    for (let column = 0; column < row; column++) rest -= lower[row][column] * solution[column];
    solution[row] = rest / lower[row][row];
  }
  return solution;
}

function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** A Gaussian process with a Matérn 5/2 kernel, for given length scales. */
class Process {
  readonly likelihood: number;
  private readonly data: readonly Observation[];
  private readonly lengths: readonly number[];
  private readonly categorical: readonly boolean[];
  private readonly centre: number;
  private readonly variance: number;
  /** The Cholesky factor of the covariance, and the values solved by it. */
  private readonly lower: Float64Array[] = [];
  private readonly whitened: Float64Array;

  constructor(
    data: readonly Observation[],
    lengths: readonly number[],
    categorical: readonly boolean[],
  ) {
    this.data = data;
    this.lengths = lengths;
    this.categorical = categorical;
    const values = data.map(({ value }) => value);
    this.centre = mean(values);
    this.variance = AMPLITUDE * mean(values.map((value) => (value - this.centre) ** 2)) || 1e-12;
    data.forEach(({ point, noise }, row) => {
      const known = forward(this.lower, this.covariances(point, row));
      const own = Math.sqrt(this.variance * (1 + JITTER) + noise - dot(known, known));
      this.lower.push(Float64Array.of(...known, own));
    });
    this.whitened = forward(
      this.lower,
      values.map((value) => value - this.centre),
    );
    this.likelihood =
      -dot(this.whitened, this.whitened) / 2 - sum(this.lower.map((row, at) => Math.log(row[at])));
  }

  predict(point: readonly number[]): Belief {
    const known = forward(this.lower, this.covariances(point, this.data.length));
    return {
      mean: this.centre + dot(known, this.whitened),
      sd: Math.sqrt(Math.max(0, this.variance - dot(known, known))),
    };
  }

  private covariances(point: readonly number[], count: number): Float64Array {
    const result = new Float64Array(count);
    for (let at = 0; at < count; at++) {
      const other = this.data[at].point;
      let squared = 0;
      for (let axis = 0; axis < point.length; axis++) {
        const gap = point[axis] - other[axis];
        squared += ((this.categorical[axis] && gap !== 0 ? 0.5 : gap) / this.lengths[axis]) ** 2;
      }
      const distance = Math.sqrt(5 * squared);
      result[at] = this.variance * (1 + distance + (5 * squared) / 3) * Math.exp(-distance);
    }
    return result;
  }
}

/** A smooth guess at the value of any point. Each axis gets the length scale that fits the data best. */
export function fitModel(
  data: readonly Observation[],
  categorical: readonly boolean[],
): (point: readonly number[]) => Belief {
  let lengths = categorical.map(() => FIRST_LENGTH);
  let best = new Process(data, lengths, categorical);
  for (let axis = 0; axis < lengths.length; axis++) {
    for (const length of LENGTHS.filter((each) => each !== FIRST_LENGTH)) {
      const trial = new Process(data, lengths.with(axis, length), categorical);
      if (trial.likelihood <= best.likelihood) continue;
      best = trial;
      lengths = lengths.with(axis, length);
    }
  }
  return (point) => best.predict(point);
}

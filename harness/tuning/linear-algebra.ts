/** Square matrices, stored row by row in one array. */

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

/** The dot product of `count` items from two places. */
function dotAt(a: Float64Array, inA: number, b: Float64Array, inB: number, count: number): number {
  // Two sums do not wait for each other.
  let even = count % 2 === 1 ? a[inA] * b[inB] : 0;
  let odd = 0;
  for (let at = count % 2; at < count; at += 2) {
    even += a[inA + at] * b[inB + at];
    odd += a[inA + at + 1] * b[inB + at + 1];
  }
  return even + odd;
}

/** The lower-triangular L with L·Lᵀ = A. It reads only A's lower half. Null if A is not positive definite. */
export function cholesky(matrix: Float64Array, size: number): Float64Array | null {
  const lower = new Float64Array(size * size);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const known = dotAt(lower, row * size, lower, column * size, column);
      const rest = matrix[row * size + column] - known;
      if (column === row && !(rest > 0)) return null;
      lower[row * size + column] =
        column === row ? Math.sqrt(rest) : rest / lower[column * size + column];
    }
  }
  return lower;
}

/** Solves L·x = b. The first `zeros` items of b are known to be 0. */
export function solveLower(lower: Float64Array, right: ArrayLike<number>, zeros = 0): Float64Array {
  const size = right.length;
  const solution = new Float64Array(size);
  for (let row = zeros; row < size; row++) {
    const rest = right[row] - dotAt(lower, row * size + zeros, solution, zeros, row - zeros);
    solution[row] = rest / lower[row * size + row];
  }
  return solution;
}

/** Solves L·Lᵀ·x = b. */
export function solve(lower: Float64Array, right: ArrayLike<number>): Float64Array {
  const size = right.length;
  const solution = solveLower(lower, right);
  for (let row = size - 1; row >= 0; row--) {
    solution[row] /= lower[row * size + row];
    for (let at = 0; at < row; at++) solution[at] -= lower[row * size + at] * solution[row];
  }
  return solution;
}

/** The lower half of the inverse of L·Lᵀ. */
export function inverse(lower: Float64Array, size: number): Float64Array {
  const columns = Array.from({ length: size }, (_, at) =>
    solveLower(lower, new Float64Array(size).fill(1, at, at + 1), at),
  );
  const result = new Float64Array(size * size);
  for (let row = 0; row < size; row++)
    for (let column = 0; column <= row; column++)
      result[row * size + column] = dotAt(columns[row], row, columns[column], row, size - row);
  return result;
}

/** An input is N, then N lines `x y`. An output is the towns, from 0, in the order of the tour. */
export function readTowns(input: string): { n: number; distance(a: number, b: number): number } {
  const [n, ...xy] = input.trim().split(/\s+/).map(Number);
  return {
    n,
    distance: (a, b) =>
      Math.round(Math.hypot(xy[2 * a] - xy[2 * b], xy[2 * a + 1] - xy[2 * b + 1])),
  };
}

export function tourLength(tour: number[], distance: (a: number, b: number) => number): number {
  return tour.reduce((sum, town, at) => sum + distance(town, tour[(at + 1) % tour.length]), 0);
}

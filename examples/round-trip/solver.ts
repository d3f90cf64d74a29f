import { anneal, defineSolver, type LocalState } from "seedbed/search";
import { readTowns, tourLength } from "./towns.ts";

export default defineSolver({
  description: "anneals, by reversing a stretch of the tour",
  params: { temperature: { type: "real", default: 50, min: 1 } },
  solve(input, { params, deadline, random, metric, best }): string {
    const { n, distance } = readTowns(input);
    const tour = Array.from({ length: n }, (_, town) => town);
    let first = 0;
    let last = 0;
    // The search maximises, so the value is minus the length.
    const state: LocalState<number[]> = {
      value: () => -tourLength(tour, distance),
      propose() {
        first = 1 + random.int(n - 2);
        last = first + 1 + random.int(n - first - 1);
        const [before, after] = [tour[first - 1], tour[(last + 1) % n]];
        const cut = distance(before, tour[first]) + distance(tour[last], after);
        return cut - distance(before, tour[last]) - distance(tour[first], after);
      },
      commit() {
        tour.splice(first, last - first + 1, ...tour.slice(first, last + 1).reverse());
      },
      rollback() {},
      snapshot: () => [...tour],
    };
    const { solution, iterations } = anneal(state, {
      deadline,
      random,
      startTemperature: params.temperature,
      endTemperature: 1,
      onBest: (value) => best(-value),
    });
    metric("iterations", iterations);
    return `${solution.join(" ")}\n`;
  },
});

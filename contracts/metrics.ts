/** Named figures about one case: of its input, of its answer, or from inside the solver. */
export type Metrics = Record<string, number | string>;

/** A solver's best score over time, as `[milliseconds since its start, score]`. */
export type Trace = [number, number][];

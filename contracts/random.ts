/** A seeded source of random numbers. */
export interface Random {
  /** Uniform in [0, 1). */
  next(): number;
  /** A uniform integer in [0, bound), for a bound far below 2³². */
  int(bound: number): number;
  /** 32 random bits, as a signed integer. */
  int32(): number;
}

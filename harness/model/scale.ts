/** The ways in which a contest adds up the scores of its seeds. */
export const CONTEST_SCALES = ["raw", "relative", "rank"] as const;

/** `log` is no contest's scale, but `--scale` takes it. */
export const SCALES = ["raw", "relative", "log", "rank"] as const;
export type Scale = (typeof SCALES)[number];

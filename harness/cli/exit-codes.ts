export const EXIT = { ok: 0, verdict: 1, usage: 2, fault: 3, interrupted: 130 } as const;

import type { Profiler } from "node:inspector";
import type { Metrics } from "../../../contracts/index.ts";
import { VERSION } from "../../package.ts";
import type { CaseResult, Files, Task } from "../../store/format.ts";

/** Both ends must have the same: a built-in problem's scorer is a part of seedbed. */
export const DIALECT: string = `${VERSION} (protocol 1)`;

/**
 * A *session* is one submitting command. It has a BullMQ queue and two keys of its own, and lives
 * for as long as its submitter is subscribed to its channel; so anybody can tell a dead one.
 */
export const PREFIX = "seedbed";
export const SESSIONS = `${PREFIX}:sessions`;
export const blobsKey = (session: string): string => `${PREFIX}:${session}:blobs`;
export const resultsKey = (session: string): string => `${PREFIX}:${session}:results`;
export const sessionChannel = (session: string): string => `${PREFIX}:${session}`;
/** Channels are shared by all of a server's databases. */
export const callChannel = (database: number): string => `${PREFIX}:calls:${database}`;

/** A submitter calls for workers every second, and each answers on the session's channel. */
export interface Call {
  session: string;
  dialect: string;
}

export interface Hello {
  id: string;
  name: string;
  slots: number;
  /** Why it does not work for this session. */
  refusal?: string;
}

/** A task, with the files that its problem's tools are made from. It travels as a blob. */
export interface Parcel extends Task {
  tools?: { files: Files; executables: string[] };
}

/** One job: all the cases of one seed. Inputs and parcels are named by their hashes. */
export interface Assignment {
  seed: string;
  input: string | null;
  metrics: Metrics;
  cases: { parcel: string; profile?: boolean }[];
}

/** The outcomes of one job. Bytes are in base 64. */
export interface Delivery {
  job: string;
  outcomes: {
    result: CaseResult;
    output: string | null;
    log: string;
    profile?: Profiler.Profile;
  }[];
}

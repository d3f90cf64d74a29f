import type { Profiler } from "node:inspector";
import * as z from "zod";
import type { Metrics } from "../../../contracts/index.ts";
import type { CaseResult, PackedParts } from "../../model/case.ts";
import type { OpenedFiles } from "../../model/opened-files.ts";
import type { FileSet, Files, Task } from "../../model/task.ts";
import { VERSION } from "../../system/package.ts";

/** Both ends must have the same: a built-in problem's scorer is a part of seedbed. */
export const PROTOCOL_VERSION: string = `${VERSION} (protocol 5)`;

/**
 * A *session* is one submitting command. It has a BullMQ queue and two keys of its own, and lives
 * for as long as its submitter is subscribed to its channel; so anybody can see that a session is dead.
 */
export const PREFIX = "seedbed";
export const SESSIONS = `${PREFIX}:sessions`;
export const blobsKey = (session: string): string => `${PREFIX}:${session}:blobs`;
export const resultsKey = (session: string): string => `${PREFIX}:${session}:results`;
export const sessionChannel = (session: string): string => `${PREFIX}:${session}`;
/** Channels are shared by all of a server's databases. */
export const callChannel = (database: number): string => `${PREFIX}:calls:${database}`;

/** A submitter calls for workers every second, and each answers on the session's channel. `speed` is its machine's. */
export const CALL = z.object({
  session: z.string(),
  dialect: z.string(),
  speed: z.number().positive().optional(),
});
export type CallForWorkers = z.infer<typeof CALL>;

/** `refusal` is why it does not work for this session. */
export const REPLY = z.object({
  id: z.string(),
  name: z.string(),
  slots: z.number(),
  refusal: z.string().optional(),
});
export type WorkerReply = z.infer<typeof REPLY>;

/** An entry in the list of results: a delivery, or the name of the file that has a large one. */
export const RESULT = z.union([
  z.object({ job: z.string(), outcomes: z.custom<Delivery["outcomes"]>(Array.isArray) }),
  z.object({ file: z.string() }),
]);

/** Undefined for anything else, such as a message of another program that uses the server. */
export function readMessage<Message>(form: z.ZodType<Message>, text: string): Message | undefined {
  try {
    return form.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export interface SentFiles extends FileSet {
  /** Compiled files, which are used only if the worker's own build does not make them. */
  prebuilt: Files;
}

/** A task, with the files of its tools and of its solver. It is sent by its hash, like a file. */
export interface PackedTask extends Task {
  tools?: SentFiles;
  solver?: SentFiles;
  /** Those of the user's shell that the task uses. */
  shellVariables?: NodeJS.ProcessEnv;
}

/** One job: all the cases of one seed. Inputs and packedTasks are named by their hashes. */
export interface Assignment {
  seed: string;
  input: string | null;
  metrics: Metrics;
  cases: { packed: string; profile?: boolean; keepsRecording?: boolean }[];
}

/** The outcomes of one job. Bytes are in base 64. */
export interface Delivery {
  job: string;
  outcomes: {
    result: CaseResult;
    output: string | null;
    log: string;
    parts?: PackedParts<string>;
    profile?: Profiler.Profile;
    opened?: OpenedFiles;
    lacking?: string[];
    /** Variables that the task uses, and that only the worker's shell has. */
    ownVariables: string[];
  }[];
}

import { worker } from "../../operations/worker.ts";
import type { Typed } from "../../options/commands.ts";
import { interruptibly } from "../follow.ts";
import { say } from "../terminal.ts";

export default async function workerCommand(options: Typed<"worker">): Promise<void> {
  return interruptibly((signal) => worker({ ...options, signal, onMessage: say }));
}

import { worker } from "../../runs/worker.ts";
import { interruptibly, placeOptions } from "../follow.ts";
import type { Flags } from "../options.ts";
import { say } from "../terminal.ts";

export default function workerCommand({
  queue,
  name,
  ...flags
}: Flags & { queue: string; name?: string }): Promise<void> {
  return interruptibly((signal) =>
    worker({ ...placeOptions(flags), queue, name, signal, onMessage: say }),
  );
}

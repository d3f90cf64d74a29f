import { tune } from "../../operations/tune.ts";
import type { Typed } from "../../options/commands.ts";
import type { Printing } from "../../options/shared.ts";
import { follow } from "../follow.ts";
import { presentingStudy } from "../present-study.ts";

export default async function tuneCommand(
  options: Typed<"tune">,
  printing: Printing,
): Promise<void> {
  await presentingStudy(options, printing, (callbacks) =>
    follow(printing, (progress) => tune({ ...options, ...callbacks, ...progress })),
  );
}

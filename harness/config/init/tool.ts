import type { Command } from "../../model/task.ts";

export type Role = "generator" | "tester" | "scorer";

/** A generator, tester or scorer that `init` has found. */
export interface Tool {
  role: Role;
  file: string;
  /** The folder of the tools that it belongs to, where their README and `in/` are. */
  home: string;
  command: Command;
  /** Its source, or the bytes of a compiled program. */
  code: string;
  isCompiled: boolean;
  /** The source of the library that it uses. */
  library: string;
  /** For a Cargo package: the command that builds some of its programs, and this one's name. */
  cargo?: { buildOf(names: readonly string[]): Command; name: string };
  /** For one C++ file: the command that builds it. */
  build?: Command;
  /** For a scorer: what follows its command. */
  words?: string[];
  /** Why it cannot be used; null if it can. */
  obstacle: string | null;
  /** Whether the only obstacle is that cargo is not installed, or cannot read its package. */
  lacksCargo?: boolean;
}

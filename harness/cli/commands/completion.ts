import { script } from "@bomb.sh/tab";
import type { Typed } from "../../options/commands.ts";
import { print } from "../terminal.ts";

/** The library's script for bash gives the typed line to `eval`, so Tab would run a `$(…)` or a `> file` in it. */
const BASH = `# bash completion for seedbed
_seedbed_complete() {
  local name _description
  COMPREPLY=()
  while IFS=$'\\t' read -r name _description; do
    case $name in
      :0) compopt -o default 2> /dev/null ;;
      :*) ;;
      *) COMPREPLY+=("$name") ;;
    esac
  done < <(seedbed complete --line="\${COMP_LINE:0:COMP_POINT}" 2> /dev/null)
}
complete -F _seedbed_complete seedbed
`;

export default async function completionCommand({ shell }: Typed<"completion">): Promise<void> {
  if (shell === "bash") await print(BASH);
  else script(shell, "seedbed", "seedbed");
}

/**
 * Lets the seedbed commands of one user share the machine's cores. Each job slot puts a ticket in one
 * queue of files, and runs cases while its ticket is among the first. A killed command's tickets do not count.
 */

import { mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Claims } from "./files/claims.ts";
import { SLOT_VARIABLE } from "./processes/descendants.ts";
import { isRunning, pidOf } from "./processes/identity.ts";

/** A slot keeps its core for this long before it looks whether another command is waiting. */
const TURN_MS = 200;
const POLL_MS = 20;
const TIME_DIGITS = 15;

export interface TurnRule {
  /** How many tickets may run at once. */
  cores: number;
  /** If set, this command never waits, and others wait for it. */
  insists: boolean;
  /** Is told the id of a process that this one has to take turns with. */
  onShare(pid: number): void;
}

/** One job slot's place in the queue. */
export interface Turn {
  ticket?: string;
  /** When it last found that it may run. */
  checkedAt?: number;
}

export class CoreTurns {
  private readonly rule: TurnRule;
  private readonly folder =
    process.env.SEEDBED_TURNS_FOLDER ?? join(tmpdir(), `seedbed-turns-${process.getuid?.() ?? ""}`);
  private readonly tickets = new Claims(this.folder, "turn");
  private readonly own = new Set<string>();
  /** A seedbed that a solver has started must not wait for the slot that it runs in. */
  private disabled = process.env[SLOT_VARIABLE] !== undefined;

  constructor(rule: TurnRule) {
    this.rule = rule;
  }

  /** Returns when the slot may run a case, or when `isWanted` says that it has none to run. */
  async take(turn: Turn, isWanted: () => boolean): Promise<void> {
    const { cores, insists, onShare } = this.rule;
    const { checkedAt } = turn;
    if (
      this.disabled ||
      (checkedAt !== undefined && (insists || performance.now() - checkedAt < TURN_MS))
    )
      return;
    try {
      if (
        checkedAt !== undefined &&
        this.queue()
          .slice(cores)
          .some((name) => !this.own.has(name))
      )
        this.giveBack(turn);
      turn.ticket ??= this.newTicket();
      while (!insists && isWanted()) {
        const queue = this.queue();
        if (queue.indexOf(turn.ticket) < cores) break;
        const other = queue.find((name) => !this.own.has(name));
        if (other !== undefined) onShare(pidOf(this.tickets.ownerOf(other)));
        await sleep(POLL_MS);
      }
      turn.checkedAt = performance.now();
    } catch {
      // With no temporary folder to write to, cases run without turns.
      this.disabled = true;
    }
  }

  giveBack(turn: Turn): void {
    if (turn.ticket === undefined) return;
    this.tickets.remove(turn.ticket);
    this.own.delete(turn.ticket);
    turn.ticket = undefined;
  }

  private newTicket(): string {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    if (this.own.size === 0) this.tickets.removeDead();
    const ticket = this.tickets.add(
      String(this.rule.insists ? 0 : Date.now()).padStart(TIME_DIGITS, "0"),
    );
    this.own.add(ticket);
    return ticket;
  }

  /** The oldest ticket first. A command that is suspended, as by Ctrl-Z, holds no core. */
  private queue(): string[] {
    const { tickets } = this;
    return tickets
      .live(isRunning)
      .sort((a, b) => (tickets.labelOf(a) < tickets.labelOf(b) ? -1 : 1));
  }
}

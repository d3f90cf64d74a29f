import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { maskedOutput, patternOf } from "../../tests/support/manual.ts";
import { Project, ROOT } from "../../tests/support/project.ts";

/** The manual is written for C++. In another language, a reader changes these words. */
const LANGUAGES = {
  cpp: { solver: "main.cpp", ending: "cpp" },
  rust: { solver: "src/main.rs", ending: "rs" },
  python: { solver: "main.py", ending: "py" },
};

/** Takes the steps of a page, starting in a fresh clone. What a page shows is checked in C++. */
export class Reader {
  home = new Project();
  folder = this.home.path("seedbed");

  constructor(language) {
    this.language = language;
    const prefix = this.home.path("npm");
    this.env = {
      ...process.env,
      npm_config_prefix: prefix,
      PATH: `${join(prefix, "bin")}:${process.env.PATH}`,
      SEEDBED_TURNS_FOLDER: this.home.env.SEEDBED_TURNS_FOLDER,
    };
    execFileSync("git", ["clone", "--quiet", ROOT, this.folder]);
  }

  /** Returns what the step printed. */
  async take(step) {
    return (await this[step.kind](step)) ?? "";
  }

  get configPath() {
    return join(this.folder, "seedbed.toml");
  }

  get solverPath() {
    return join(this.folder, LANGUAGES[this.language].solver);
  }

  /** A last line `^C` means that the command goes on until Ctrl-C. */
  async command({ command, shown }) {
    const typed = command
      .replace("/cpp/", `/${this.language}/`)
      .replace(".cpp", `.${LANGUAGES[this.language].ending}`);
    const isStopped = shown?.at(-1) === "^C";
    const lines = isStopped ? shown.slice(0, -1) : shown;
    const child = spawn("bash", ["-ec", `exec 2>&1\n${typed}\npwd > "$0"`, this.home.path("pwd")], {
      cwd: this.folder,
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
    const stop = (signal) => child.exitCode ?? child.signalCode ?? process.kill(-child.pid, signal);
    onTestFinished(() => void stop("SIGKILL"));
    let printed = "";
    child.stdout.setEncoding("utf8").on("data", (chunk) => {
      printed += chunk;
      if (isStopped && chunk.includes("Ctrl-C")) stop("SIGINT");
    });
    const [status] = await once(child, "close");
    expect(status, `${typed}\n${printed}`).toBe(isStopped ? 130 : 0);
    if (!isStopped) this.folder = this.home.read("pwd").trim();
    if (lines !== undefined && this.language === "cpp")
      expect(maskedOutput(printed), `${typed}\n${printed}`).toMatch(patternOf(lines));
    return printed;
  }

  config({ lines }) {
    const written = readFileSync(this.configPath, "utf8");
    expect(written.split("\n")).toEqual(expect.arrayContaining(lines));
  }

  source({ language, lines }) {
    if (language === this.language)
      expect(readFileSync(this.solverPath, "utf8")).toContain(lines.join("\n"));
  }

  /** An edit changes a line of the config, or gives a constant of the solver another value. */
  edit({ before, after }) {
    const config = readFileSync(this.configPath, "utf8");
    if (config.includes(before))
      return writeFileSync(this.configPath, config.replace(before, after));
    const source = readFileSync(this.solverPath, "utf8");
    if (this.language === "cpp") expect(source).toContain(before);
    const [, name, value] = /(\w+) = ([\d.]+)/.exec(after);
    const edited = source.replace(new RegExp(`(?<=\\b${name}(: \\w+)? = )[\\d.]+`), value);
    expect(edited).not.toBe(source);
    writeFileSync(this.solverPath, edited);
  }
}

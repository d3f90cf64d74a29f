/** Asks Topcoder's tester for its objective, and for the score that it gives a wrong answer. */

import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Objective } from "../../../contracts/index.ts";
import { stemOf } from "../../programs/languages/source-folder.ts";
import { capture } from "../../system/processes/capture.ts";

export interface TesterAnswer {
  objective?: Objective;
  invalidScore?: number;
}

/**
 * Its argument is a jar or the name of a class. A tester from before 2020 has neither method, and is
 * not started, since its constructor plays a whole case.
 */
const ASK_JAVA = `
import java.lang.reflect.*;

public class AskTester {
  public static void main(String[] args) throws Exception {
    Thread guard = new Thread(() -> {
      try { Thread.sleep(20_000); } catch (InterruptedException stop) {}
      Runtime.getRuntime().halt(1);
    });
    guard.setDaemon(true);
    guard.start();
    String name = args[0].toLowerCase().endsWith(".jar")
      ? new java.util.jar.JarFile(args[0]).getManifest().getMainAttributes().getValue("Main-Class")
      : args[0];
    Class<?> tester = Class.forName(name, false, ClassLoader.getSystemClassLoader());
    print(tester, "isMaximize");
    print(tester, "getErrorScore");
    Runtime.getRuntime().halt(0);
  }

  static void print(Class<?> tester, String name) throws Exception {
    for (Class<?> owner = tester; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (!method.getName().equals(name) || method.getParameterCount() > 0) continue;
        Constructor<?> constructor = tester.getDeclaredConstructor();
        constructor.setAccessible(true);
        method.setAccessible(true);
        Object value = method.invoke(constructor.newInstance());
        System.out.println("\\n" + name + "() = " + value);
        return;
      }
    }
  }
}
`;

/** `main` is a jar, or a source file that needs `others`. All are in `folder`. The answer is empty if the tester cannot tell. */
export async function askTester(
  folder: string,
  main: string,
  others: readonly string[],
): Promise<TesterAnswer> {
  const scratch = mkdtempSync(join(tmpdir(), "seedbed-tester-"));
  try {
    // Java gets a copy: in the locale of `capture`, it can open only paths in ASCII.
    for (const each of new Set([main, ...others]))
      cpSync(join(folder, each), join(scratch, "tester", each), { dereference: true });
    const file = `tester/${main}`;
    const isSource = file.endsWith(".java");
    if (isSource)
      await capture(
        ["javac", "-encoding", "UTF-8", "-d", ".", "-sourcepath", "tester", file],
        scratch,
      );
    const [classPath, tester] = isSource ? [".", stemOf(file)] : [file, file];
    writeFileSync(join(scratch, "AskTester.java"), ASK_JAVA);
    const java = ["java", "-Djava.awt.headless=true", "-cp", classPath, "AskTester.java", tester];
    const { stdout } = await capture(java, scratch);
    const isMaximize = /^isMaximize\(\) = (true|false)/m.exec(stdout)?.[1];
    const errorScore = /^getErrorScore\(\) = (-?\d+(\.\d+)?)\s/m.exec(stdout)?.[1];
    return {
      objective: isMaximize === undefined ? undefined : isMaximize === "true" ? "max" : "min",
      invalidScore: errorScore === undefined ? undefined : Number(errorScore),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

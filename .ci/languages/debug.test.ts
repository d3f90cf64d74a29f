import { describe, expect, it } from "vitest";
import { firstFault } from "../../tests/support/faults.ts";
import { CPP, printing, programContest, RUSTC } from "../../tests/support/programs.ts";

describe("debug", () => {
  it("names the line in the run's own C++, and says when the stack overflowed", () => {
    const part = `#include <vector>
inline int outside(int n) { return std::vector<int>(2)[n * 100000000]; }
inline int deep(int n) { volatile char bytes[100] = {}; return n < 0 ? 0 : deep(n + 1) + bytes[0]; }
inline int large(int n) { return 2147483647 + n; }
inline int endless() { for (volatile int n = 0;;) n = 1; }`;
    const project = programContest(
      CPP,
      {
        "main.cpp": printing(
          "n == 1 ? outside(n) : n == 2 ? deep(n) : n == 3 ? large(n) : endless()",
          '#include "../lib/part.hpp"',
        ),
        "../lib/part.hpp": part,
      },
      'stack_limit = "8MB"',
    );
    expect(project.ok("run", "--seeds", "1-4", "--time-limit", "300ms")).toMatch(
      /seedbed debug \w+ 1/,
    );
    project.write({ "main.cpp": "edited", "../lib/part.hpp": "edited" });
    expect(project.ok("debug", "last", "1")).toMatch(
      /out-of-bounds index[\s\S]*at \.\.\/lib\/part.hpp:2, in outside\(int\)\n +inline int outside[\s\S]*called from main.cpp:3/,
    );
    expect(firstFault(project, "2")).toMatchObject({
      place: "../lib/part.hpp:3",
      stackOverflow: true,
    });
    expect(firstFault(project, "3")).toMatchObject({
      place: "../lib/part.hpp:4",
      cause: expect.stringContaining("signed integer overflow"),
    });
    expect(firstFault(project, "4", "--time-limit", "1s")).toMatchObject({
      place: "../lib/part.hpp:5",
      cause: expect.stringContaining("endless loop"),
    });
    expect(project.json("list").runs).toHaveLength(1);
  });

  it("finds an overflow in Rust that the release build let pass", () => {
    const project = programContest(RUSTC, {
      "main.rs": 'mod part;\nfn main() { println!("{}", part::less(std::env::args().count())); }',
      "part.rs": "\npub fn less(n: usize) -> usize { (n - 2) % 7 }",
    });
    project.ok("run", "--seeds", "1", "--strict");
    expect(firstFault(project, "1")).toMatchObject({
      cause: "attempt to subtract with overflow",
      place: "part.rs:2",
    });
  });
});

it("--profile names the hottest C++ function, though it is inlined", () => {
  const project = programContest(CPP, {
    "main.cpp": printing("hot(n) % 5", '#include "part.hpp"'),
    "part.hpp":
      "\ninline unsigned hot(unsigned x) { for (int i = 0; i < 50000000; i++) x = x * x + i; return x; }",
  });
  const [{ functions }] = project.json("run", "--seeds", "1", "--profile").profiles;
  expect(functions[0]).toMatchObject({
    name: expect.stringContaining("hot"),
    file: "part.hpp",
    line: 2,
  });
});

#pragma once
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <string>

#define EXPECT(...) ((__VA_ARGS__) ? void() : fail(__FILE__, __LINE__, #__VA_ARGS__))

[[noreturn]] inline void fail(const char* file, int line, const char* condition) {
  std::printf("%s:%d: expected %s\n", file, line, condition);
  std::exit(1);
}

// Whether the work throws an error that has these words.
bool throwsWith(const std::string& words, auto work) {
  try {
    work();
  } catch (const std::exception& error) {
    return std::string(error.what()).find(words) != std::string::npos;
  }
  return false;
}

struct Test {
  const char* name;
  void (*run)();
};

// Runs the test that the program's argument names.
inline int runNamed(const std::string& name, std::initializer_list<Test> tests) {
  for (const Test& test : tests) {
    if (name != test.name) continue;
    test.run();
    std::puts("passed");
  }
  return 0;
}

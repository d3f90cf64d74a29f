// Simulated annealing: move one point to the other side.
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <random>
#include <vector>

// The judge sets no variables, so each has its value for the contest here.
static double setting(const char *name, double onJudge) {
  const char *text = std::getenv(name);
  return text ? std::atof(text) : onJudge;
}

int main() {
  const auto start = std::chrono::steady_clock::now();
  const double budgetMs = 0.5 * setting("SEEDBED_TIME_LIMIT_MS", 200);
  const double startTemperature = setting("TEMPERATURE", 30);

  int n, m;
  std::cin >> n >> m;
  std::vector<std::vector<std::pair<int, int>>> edges(n);
  for (int u, v, weight; std::cin >> u >> v >> weight;) {
    edges[u].push_back({v, weight});
    edges[v].push_back({u, weight});
  }

  std::mt19937 random(1);
  std::uniform_real_distribution<double> unit;
  std::vector<int> side(n);
  long iterations = 0;
  for (double temperature = 0;; iterations++) {
    if (iterations % 256 == 0) {
      const std::chrono::duration<double, std::milli> used = std::chrono::steady_clock::now() - start;
      if (used.count() > budgetMs) break;
      temperature = startTemperature * (1 - used.count() / budgetMs);
    }
    const int point = random() % n;
    int gain = 0;
    for (auto [other, weight] : edges[point]) gain += side[other] == side[point] ? weight : -weight;
    if (gain >= temperature * std::log(unit(random))) side[point] ^= 1;
  }

  for (int each : side) std::cout << each << '\n';
  std::cerr << "[DATA] iterations = " << iterations << '\n';
}

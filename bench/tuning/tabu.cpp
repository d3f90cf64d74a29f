// A tabu search for the heaviest cut, with a fixed number of steps. Each line of input is a case: a number, from which
// it makes its graph, and the parameters. It prints the score.
#include <algorithm>
#include <iostream>
#include <random>
#include <utility>
#include <vector>

constexpr int NODES = 200, EDGES = 600, STEPS = 2500;

struct Params {
  double tenure;      // for how many steps a node that has moved must stay
  double spread;      // the random part of that, as a multiple
  double patience;    // steps without a new best before a kick
  double kick;        // the nodes that a kick moves
  double randomShare; // the share of steps that move a random node
};

int solve(unsigned number, const Params& params) {
  std::mt19937 random(number);
  std::uniform_real_distribution<double> unit;
  std::vector<std::vector<std::pair<int, int>>> edges(NODES);
  std::vector<int> gain(NODES), side(NODES, 1), freeAt(NODES);
  for (int edge = 0; edge < EDGES; edge++) {
    const int a = random() % NODES, b = (a + 1 + random() % (NODES - 1)) % NODES, weight = random() % 201 - 100;
    edges[a].emplace_back(b, weight), edges[b].emplace_back(a, weight);
    gain[a] += weight, gain[b] += weight;
  }
  int total = 0, best = 1, bestAt = 0;
  const auto move = [&](int node) {
    total += gain[node];
    gain[node] = -gain[node], side[node] = -side[node];
    for (const auto& [other, weight] : edges[node]) gain[other] += 2 * weight * side[node] * side[other];
  };
  for (int step = 0; step < STEPS; step++) {
    int chosen = random() % NODES;
    if (unit(random) >= params.randomShare)
      for (int node = 0; node < NODES; node++)
        if (freeAt[node] <= step && (gain[node] > gain[chosen] || freeAt[chosen] > step)) chosen = node;
    move(chosen);
    freeAt[chosen] = step + 1 + params.tenure * (1 + params.spread * unit(random));
    if (total > best) best = total, bestAt = step;
    if (step - bestAt < params.patience) continue;
    for (int count = 0; count < params.kick; count++) move(random() % NODES);
    bestAt = step;
  }
  return best;
}

int main() {
  unsigned number;
  for (Params params; std::cin >> number >> params.tenure >> params.spread >> params.patience >> params.kick >> params.randomShare;)
    std::cout << solve(number, params) << std::endl;
}

// A beam search for Courier. MAX_N is too small on purpose: the guide finds that fault.
#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <set>
#include <vector>

constexpr int MAX_N = 50;
constexpr int WIDTH = 1;  // @tune 1..100:log
constexpr double BONUS = 1.0;  // @tune 0..2

struct State {
  double value;  // the minutes waited so far, less a bonus for each remote house that is done
  std::uint64_t visited;
  int here, parent;
};

int main() {
  int n;
  std::cin >> n;
  std::array<int, MAX_N> x, y;
  for (int i = 0; i < n; i++) std::cin >> x.at(i) >> y.at(i);
  const auto minutes = [&](int a, int b) { return std::abs(x[a] - x[b]) + std::abs(y[a] - y[b]); };
  std::vector<int> remoteness(n, 2000);
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      if (a != b) remoteness[a] = std::min(remoteness[a], minutes(a, b));

  std::vector<std::vector<State>> beams = {{{0, 1, 0, 0}}};
  for (int waiting = n - 1; waiting > 0; waiting--) {
    std::vector<State> next;
    for (int at = 0; at < static_cast<int>(beams.back().size()); at++) {
      const State state = beams.back()[at];
      for (int to = 0; to < n; to++) {
        if (state.visited >> to & 1) continue;
        const double cost = (minutes(state.here, to) - BONUS * remoteness[to]) * waiting;
        next.push_back({state.value + cost, state.visited | 1ULL << to, to, at});
      }
    }
    std::stable_sort(next.begin(), next.end(), [](auto& a, auto& b) { return a.value < b.value; });
    std::set<std::pair<std::uint64_t, int>> seen;
    beams.emplace_back();
    for (const State& state : next) {
      if (seen.insert({state.visited, state.here}).second) beams.back().push_back(state);
      if (beams.back().size() == WIDTH) break;
    }
  }

  std::vector<int> route(n);
  for (int step = n - 1, at = 0; step > 0; at = beams[step--][at].parent)
    route[step] = beams[step][at].here;
  for (int step = 1; step < n; step++) std::cout << route[step] << '\n';
}

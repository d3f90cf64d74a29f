// Ruin and recreate for the cheapest cover of some items by sets, with a fixed number of steps. Each line of input is a
// case: a number, from which it makes its sets, and the parameters. It prints the score.
#include <cmath>
#include <iostream>
#include <random>
#include <vector>

constexpr int ITEMS = 200, SETS = 600, STEPS = 150;

struct Params {
  double ruin;        // the share of the chosen sets that a step takes out
  double nearShare;   // the share of those that lie next to the one before
  double power;       // a set is rated by new items^power / cost
  double noise;       // the random part of that rating
  double temperature; // in units of cost, at the start
};

double solve(unsigned number, const Params& params) {
  std::mt19937 random(number);
  std::uniform_real_distribution<double> unit;
  std::vector<std::vector<int>> itemsOf(SETS), setsOf(ITEMS);
  std::vector<double> costs(SETS);
  for (int set = 0; set < SETS; set++) {
    for (int count = 2 + random() % 7, item = set % ITEMS; count-- > 0; item = (item + 1 + random() % 6) % ITEMS)
      itemsOf[set].push_back(item), setsOf[item].push_back(set);
    costs[set] = std::pow(itemsOf[set].size(), 0.8) * (1 + 0.5 * unit(random));
  }
  std::vector<int> chosen;
  double cost = 1e9, best = cost;
  for (int step = 0; step < STEPS; step++) {
    std::vector<int> next = chosen, covers(ITEMS);
    for (int count = std::ceil(params.ruin * next.size()), at = 0, isFirst = 1; count-- > 0; isFirst = 0) {
      if (isFirst || unit(random) >= params.nearShare) at = random() % next.size();
      next.erase(next.begin() + at % next.size());
    }
    for (int set : next)
      for (int item : itemsOf[set]) covers[item]++;
    for (int turn = 0, start = random() % ITEMS; turn < ITEMS; turn++) {
      const int item = (start + turn) % ITEMS;
      if (covers[item] > 0) continue;
      int pick = 0;
      double highest = -1;
      for (int set : setsOf[item]) {
        int fresh = 0;
        for (int other : itemsOf[set]) fresh += covers[other] == 0;
        const double rating = std::pow(fresh, params.power) / costs[set] * (1 + params.noise * unit(random));
        if (rating > highest) highest = rating, pick = set;
      }
      auto place = next.begin();
      while (place != next.end() && *place % ITEMS < pick % ITEMS) ++place;
      next.insert(place, pick);
      for (int other : itemsOf[pick]) covers[other]++;
    }
    double own = 0;
    for (int set : next) own += costs[set];
    if (own < cost - params.temperature * (1 - 1.0 * step / STEPS) * std::log(1 - unit(random))) chosen = next, cost = own;
    if (cost < best) best = cost;
  }
  return 1e6 / best;
}

int main() {
  unsigned number;
  for (Params params; std::cin >> number >> params.ruin >> params.nearShare >> params.power >> params.noise >> params.temperature;)
    std::cout << solve(number, params) << std::endl;
}

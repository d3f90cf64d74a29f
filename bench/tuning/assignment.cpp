// Annealing that gives jobs to machines of limited size, with a penalty for a machine that is too full. Each line of
// input is a case: a number, from which it makes its jobs, and the parameters. It prints the score.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

constexpr int JOBS = 60, MACHINES = 6, STEPS = 15000;

struct Params {
  double startTemp, endTemp;
  double penalty;  // of one unit too much on a machine, at the start
  double growth;   // the penalty at the end, as a multiple of that
  double swapShare;
};

double solve(unsigned number, const Params& params) {
  std::mt19937 random(number);
  std::uniform_real_distribution<double> unit;
  int size[JOBS][MACHINES], worth[JOBS][MACHINES], machineOf[JOBS], load[MACHINES + 1] = {};
  for (int job = 0; job < JOBS; job++)
    for (int machine = 0; machine < MACHINES; machine++) {
      size[job][machine] = 10 + random() % 90;
      worth[job][machine] = size[job][machine] + 10 + random() % 40;
    }
  const int room = 30 * JOBS / MACHINES;
  // A job on machine MACHINES is left out.
  std::fill(machineOf, machineOf + JOBS, MACHINES);
  int total = 0, excess = 0, best = 1;
  const auto put = [&](int job, int to) {
    for (const int sign : {-1, 1}) {
      const int machine = sign < 0 ? machineOf[job] : to;
      if (machine == MACHINES) continue;
      excess -= std::max(0, load[machine] - room);
      load[machine] += sign * size[job][machine];
      excess += std::max(0, load[machine] - room);
      total += sign * worth[job][machine];
    }
    machineOf[job] = to;
  };

  double temperature = 0, penalty = 0;
  for (int step = 0; step < STEPS; step++) {
    if (step % 64 == 0) {
      temperature = params.startTemp * std::pow(params.endTemp / params.startTemp, 1.0 * step / STEPS);
      penalty = params.penalty * std::pow(params.growth, 1.0 * step / STEPS);
    }
    const double before = total - penalty * excess;
    const int job = random() % JOBS, other = unit(random) < params.swapShare ? random() % JOBS : job;
    const int from = machineOf[job], otherFrom = machineOf[other];
    put(job, other == job ? random() % (MACHINES + 1) : otherFrom);
    if (other != job) put(other, from);
    if (total - penalty * excess - before < temperature * std::log(unit(random))) {
      put(other, otherFrom);
      put(job, from);
    }
    if (excess == 0) best = std::max(best, total);
  }
  return best;
}

int main() {
  unsigned number;
  for (Params params; std::cin >> number >> params.startTemp >> params.endTemp >> params.penalty >> params.growth >> params.swapShare;)
    std::cout << solve(number, params) << std::endl;
}

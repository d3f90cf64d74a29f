// The copy-free beam against a naive one, which copies and sorts, on random trees.
#include <algorithm>
#include <map>
#include <seedbed.hpp>
#include <string>
#include <thread>
#include <vector>

#include "expect.hpp"

using namespace seedbed;
using Path = std::vector<int>;

// A tree in which all is drawn from the path to a state. Small ranges make ties and duplicates
// common.
struct Rules {
  std::uint64_t seed;
  int branches, values, hashes, finishOneIn;
  bool hasDeadEnds, hasHashes;

  Random randomAt(const Path& path) const {
    std::uint64_t key = seed;
    for (const int move : path) key = Random(key + static_cast<unsigned>(move)).bits();
    return Random(key);
  }
  int branchesAt(const Path& path) const {
    return hasDeadEnds ? randomAt(path).below(branches + 1) : branches;
  }
  struct Facts {
    int value;
    std::uint64_t hash;
    bool finishes;
    double score;
  };
  Facts factsOf(const Path& path) const {
    Random random = randomAt(path);
    random.bits();
    return {random.below(values) - values / 2, static_cast<std::uint64_t>(random.below(hashes)),
            random.below(finishOneIn) == 0, random.below(3) == 0 ? random.below(500) : NO_ANSWER};
  }
};

struct Expected {
  Path moves;
  bool finished = false;
  double score = NO_ANSWER;
  std::vector<Path> expanded = {};
};

Expected naiveBeam(const Rules& rules, const TreeBeamOptions& options, bool hasScore) {
  Expected result{{}};
  const auto note = [&](const Path& path) {
    if (!hasScore || rules.factsOf(path).score <= result.score) return;
    result.score = rules.factsOf(path).score;
    result.moves = path;
  };
  const auto isBetter = [&](const Path& a, const Path& b) {
    return rules.factsOf(a).value > rules.factsOf(b).value;
  };
  std::vector<Path> layer = {{}};
  for (int depth = 0;; depth++) {
    std::vector<Path> next;
    for (const Path& path : layer) {
      note(path);
      if (depth == options.depth) continue;
      result.expanded.push_back(path);
      for (int move = 0; move < rules.branchesAt(path); move++) {
        Path& child = next.emplace_back(path);
        child.push_back(move);
        if (!rules.factsOf(child).finishes) continue;
        note(child);
        if (!hasScore || rules.factsOf(child).score == result.score) result.moves = child;
        result.finished = true;
        return result;
      }
    }
    if (next.empty()) break;
    std::stable_sort(next.begin(), next.end(), isBetter);
    std::map<std::uint64_t, int> seen;
    std::erase_if(next, [&](const Path& path) {
      return options.dedupe && rules.hasHashes && seen[rules.factsOf(path).hash]++ > 0;
    });
    next.resize(std::min(next.size(), static_cast<std::size_t>(options.width)));
    std::sort(next.begin(), next.end());
    layer = next;
  }
  if (result.score == NO_ANSWER)
    result.moves = *std::min_element(layer.begin(), layer.end(), isBetter);
  return result;
}

// Its moves and values are plain numbers.
struct Plain {
  using Move = int;
  using Value = int;
  Rules rules;
  Path path = {};
  std::vector<Path> expanded = {};

  static Move moveOf(int number) { return number; }
  static int numberOf(Move move) { return move; }
  void apply(Move move) { path.push_back(move); }
  void undo(Move move) {
    EXPECT(!path.empty() && path.back() == move);
    path.pop_back();
  }
  void expand(Offers<Move, Value>& offers, Value value, std::uint64_t hash, const Move* last) {
    EXPECT(path.empty() ? last == nullptr : *last == path.back());
    EXPECT(value == (path.empty() ? 0 : rules.factsOf(path).value));
    EXPECT(!rules.hasHashes || hash == (path.empty() ? 0 : rules.factsOf(path).hash));
    offerAll(offers, moveOf, [](int number) { return number; });
  }
  void offerAll(auto& offers, auto toMove, auto toValue) {
    expanded.push_back(path);
    for (int move = 0; move < rules.branchesAt(path); move++) {
      Path child = path;
      child.push_back(move);
      const Rules::Facts facts = rules.factsOf(child);
      if (facts.finishes)
        offers.finish(toMove(move));
      else if (rules.hasHashes)
        offers.offer(toMove(move), toValue(facts.value), facts.hash);
      else
        offers.offer(toMove(move), toValue(facts.value));
    }
  }
};

// Its moves own memory, its values have only `<`, and it has a score.
struct Unusual : Plain {
  using Move = std::string;
  struct Value {
    int cost = 0;
    bool operator<(const Value& other) const { return cost > other.cost; }
  };

  static Move moveOf(int number) { return std::string(30, ' ') + std::to_string(number); }
  static int numberOf(const Move& move) { return std::stoi(move); }
  void apply(const Move& move) { Plain::apply(numberOf(move)); }
  void undo(const Move& move) { Plain::undo(numberOf(move)); }
  void expand(Offers<Move, Value>& offers) {
    offerAll(offers, moveOf, [](int number) { return Value{-number}; });
  }
  double score() const { return rules.factsOf(path).score; }
};

template <class State, bool HAS_SCORE>
void matchesNaive() {
  Random random(1);
  const auto oneOf = [&](std::initializer_list<int> list) {
    return list.begin()[random.below(static_cast<int>(list.size()))];
  };
  int finishes = 0, deadEnds = 0;
  for (int round = 0; round < 300; round++) {
    // A round with 300 branches is cut down early; a deep one has long ways between its leaves.
    const bool isBushy = round % 20 == 0, isDeep = round % 20 == 1;
    const Rules rules{random.bits(),         isBushy ? 300 : oneOf({1, 2, 3, 5}),
                      oneOf({1, 3, 1000}),   oneOf({1, 6, 1 << 30}),
                      oneOf({200, 1 << 30}), round % 3 == 0,
                      round % 7 != 0};
    std::vector<double> bests;
    const TreeBeamOptions options{.deadline = stepDeadline(1 << 30),
                                  .depth = isDeep ? 60 : random.between(1, isBushy ? 4 : 10),
                                  .width = oneOf({1, 2, 3, 8, isBushy ? 4 : 20}),
                                  .dedupe = round % 5 != 4,
                                  .onBest = [&](double score) { bests.push_back(score); }};
    State state{Plain{rules}};
    const auto result = treeBeamSearch(state, options);
    const Expected expected = naiveBeam(rules, options, HAS_SCORE);
    Path moves;
    for (const auto& move : result.moves) moves.push_back(State::numberOf(move));
    EXPECT(state.expanded == expected.expanded);
    EXPECT(moves == expected.moves && result.finished == expected.finished);
    EXPECT(result.score == expected.score &&
           result.score == (bests.empty() ? NO_ANSWER : bests.back()));
    EXPECT(state.path.empty() && !result.truncated);
    finishes += result.finished;
    deadEnds += !result.finished && result.depth + 1 < options.depth;
  }
  EXPECT(finishes > 20 && deadEnds > 10);
}

// Its moves and values are truth values, which a std::vector treats specially.
struct Bits {
  using Move = bool;
  using Value = bool;
  int sleepMs = 0, expanded = 0;

  void apply(bool) {}
  void undo(bool) {}
  void expand(Offers<bool, bool>& offers) {
    if (sleepMs > 0) std::this_thread::sleep_for(std::chrono::milliseconds(sleepMs));
    expanded++;
    for (const bool move : {false, true}) offers.offer(move, move);
  }
};

void fitsWidth() {
  for (const int steps : {5000, 50'000}) {
    Bits state;
    const auto result = treeBeamSearch(state, {.deadline = stepDeadline(steps), .depth = 50});
    EXPECT(result.moves.size() == 50 && !result.truncated);
    EXPECT(result.states > steps * 9 / 10 && result.states <= steps && result.width < steps / 30);
  }
  Bits state;
  EXPECT(
      treeBeamSearch(state, {.deadline = stepDeadline(50'000), .depth = 50, .maxWidth = 7}).width ==
      7);
  EXPECT(throwsWith("depth", [&] { treeBeamSearch(state, {.deadline = stepDeadline(9)}); }));
  EXPECT(throwsWith("width", [&] {
    treeBeamSearch(state, {.deadline = stepDeadline(9), .depth = 1, .width = 0});
  }));
}

void endsWhenLate() {
  Bits state;
  const auto whole =
      treeBeamSearch(state, {.deadline = stepDeadline(500), .depth = 50, .width = 100});
  EXPECT(whole.truncated && whole.moves.size() == 50 && whole.states < 560);
  const auto cut = treeBeamSearch(
      state, {.deadline = stepDeadline(500), .depth = 50, .width = 100, .goOnWhenLate = false});
  EXPECT(cut.truncated && cut.moves.size() < 15 && cut.states <= 501);
  // A sleep is never shorter than asked, so a busy machine only lowers this count.
  Bits slow{.sleepMs = 5};
  treeBeamSearch(slow,
                 {.deadline = timeDeadline(100), .depth = 50, .width = 100, .goOnWhenLate = false});
  EXPECT(slow.expanded <= 21);
}

int main(int, char** arguments) {
  return runNamed(arguments[1],
                  {{"keeps the same states as a naive beam", matchesNaive<Plain, false>},
                   {"does so with a score, and any move and value", matchesNaive<Unusual, true>},
                   {"fits an automatic width to its deadline", fitsWidth},
                   {"narrows or stops when it is late", endsWhenLate}});
}

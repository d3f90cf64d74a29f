"""seedbed's search library for Python. The manual is docs/python-library.md.

`seedbed bundle` inlines only the parts that the solver uses.
"""

import atexit
import math
import os
import sys
import time
from bisect import bisect
from collections import namedtuple
from itertools import accumulate
from random import Random

# False in a bundle, which leaves out all that stands under `if REPORTS`.
REPORTS = True


class _Clock:
    # The processor's time so far stands for the time that Python took to start. If `python3` is a
    # script, as with pyenv, most of that is in other processes.
    start = time.perf_counter() - time.process_time() - sum(os.times()[2:4])
    # Reports take their times from here. They never read the clock, so a bundle reads it as often.
    last_ms = 0.0


def elapsed_ms():
    """Milliseconds since the program started."""
    _Clock.last_ms = now = (time.perf_counter() - _Clock.start) * 1000
    return now


class Deadline:
    """How much work a search may still do. Its slices share its count of steps."""

    def __init__(self, start, end, steps=None):
        self._start, self._end, self._steps = start, end, steps
        self.counts_steps = steps is not None
        self.allowance = max(0, end - start)

    def _now(self):
        return self._steps[0] if self.counts_steps else elapsed_ms()

    def expired(self, steps=1):
        """Counts `steps` of work, and says whether to stop."""
        if not self.counts_steps:
            return elapsed_ms() >= self._end
        self._steps[0] += steps
        return self._steps[0] > self._end

    def progress(self):
        """The share of the allowance that is used, from 0 to 1."""
        now = self._now()
        return 1.0 if now >= self._end else (now - self._start) / self.allowance

    def remaining_ms(self):
        """Milliseconds left. If steps are counted, infinity."""
        return math.inf if self.counts_steps else max(0.0, self._end - self._now())

    def slice(self, share):
        """A deadline for one phase: `share` (0 to 1) of what is left now."""
        if not 0 <= share <= 1:
            raise ValueError("slice needs a share from 0 to 1")
        now = self._now()
        return Deadline(now, min(self._end, now + max(0, self._end - now) * share), self._steps)


def time_deadline(ms):
    """A deadline `ms` milliseconds from now."""
    now = elapsed_ms()
    return Deadline(now, now + ms)


def step_deadline(steps):
    """A deadline that allows so many steps, however long they take."""
    return Deadline(0, steps, [0])


def contest_deadline(contest_ms, share=0.94):
    """The deadline of a whole case.

    It follows seedbed's `--steps` or time limit; a judge gives neither, so there it follows
    `contest_ms`. It ends at `share` of the limit less 30 ms, counted from the program's start.
    """
    reserve_ms = 30
    no_limit_ms = 24 * 3_600_000  # what seedbed gives if the config has no limit
    if not (contest_ms > 0 and 0 < share <= 1):
        raise ValueError("contest_deadline needs a time above 0, and a share from 0 to 1")
    steps = int(os.environ.get("SEEDBED_STEPS") or 0)
    if steps > 0:
        return step_deadline(steps)
    given_ms = float(os.environ.get("SEEDBED_TIME_LIMIT_MS") or 0)
    end_ms = share * (given_ms if 0 < given_ms < no_limit_ms else contest_ms)
    return time_deadline(max(end_ms - reserve_ms, end_ms / 4) - elapsed_ms())


def _as_name(text):
    return "_".join(text.replace("=", " ").split())


def metric(name, value):
    """Keeps a figure or a text with the case. It is printed at once; the last value wins."""
    if REPORTS:
        sys.stderr.write(f"[DATA] {_as_name(name)} = {value}\n")


class _Reports:
    """What is printed when the program ends, so that a search may run many times."""

    MAX_MOMENTS = 200

    def __init__(self):
        self.figures, self.open_sections = {}, {}
        self.moments, self.chances, self.stride = [], 0, 1
        self.unprinted, self.next_ms, self.calls, self.next_call = "", 0, 0, 0
        atexit.register(self.print)

    def add(self, name, amount):
        self.figures[name] = self.figures.get(name, 0) + amount

    def trace(self, points):
        """Says whether it keeps the points. Of too many moments, every second one is dropped."""
        self.chances += 1
        if (self.chances - 1) % self.stride:
            return False
        if len(self.moments) == self.MAX_MOMENTS:
            self.moments, self.stride = self.moments[::2], 2 * self.stride
        self.moments.append((_Clock.last_ms, points))
        return True

    def best(self, score):
        """Prints the last of the scores that come close together in time."""
        now = _Clock.last_ms
        if now >= self.next_ms:
            self.flush_best()
            self.next_ms = now + max(0.5, 0.02 * now)
        self.unprinted = f"[BEST] {score} {now:.1f}ms\n" if now else f"[BEST] {score}\n"
        # A solver with a clock of its own gives us no times, so its scores are thinned by count.
        self.calls += 1
        if not now and self.calls >= self.next_call:
            self.flush_best()
            self.next_call = 1.05 * self.calls

    def flush_best(self):
        sys.stderr.write(self.unprinted)
        self.unprinted = ""

    def print(self):
        self.flush_best()
        for name, value in self.figures.items():
            metric(name, value)
        lines = (
            f"[TRACE] {name} = {value:.12g} @ {ms:.3f}\n"
            for ms, points in self.moments
            for name, value in points.items()
            if math.isfinite(value)
        )
        sys.stderr.write("".join(lines))


if REPORTS:
    _reports = _Reports()


def best(score):
    """Notes a new best score, for the page's curve, at the time of the last look at a deadline."""
    if REPORTS:
        _reports.best(score)


class Section:
    """Times a block: `with Section("search"):`.

    It reads the clock twice, in a bundle too, so that a bundle gets the same readings as the program
    that was measured.
    """

    def __init__(self, name):
        self._name = name

    def __enter__(self):
        self._start_ms = elapsed_ms()
        if REPORTS:
            _reports.open_sections[self._name] = _reports.open_sections.get(self._name, 0) + 1

    def __exit__(self, *_error):
        ms = elapsed_ms() - self._start_ms
        if REPORTS:
            # The time of a recursion counts only once.
            _reports.open_sections[self._name] -= 1
            _reports.add(
                f"section.{self._name}.ms", 0 if _reports.open_sections[self._name] else ms
            )
            _reports.add(f"section.{self._name}.calls", 1)


def _batches(deadline):
    """Yields the size of each batch of steps, and the deadline's progress before it.

    By the clock, a batch takes about 1/1,000 of the deadline, or 0.25 ms. By steps, its size is fixed,
    so that a search is repeatable.
    """
    allowance = deadline.allowance
    size = max(1, int(allowance / 1000)) if deadline.counts_steps else 1
    progress = deadline.progress()
    while progress < 1:
        if deadline.counts_steps:
            size = max(1, min(size, round((1 - progress) * allowance)))
            # A search always keeps the time, so that reports need no readings of their own.
            elapsed_ms()
        yield size, progress
        if deadline.counts_steps:
            deadline.expired(size)
        before, progress = progress, deadline.progress()
        if not deadline.counts_steps:
            ms = max(1e-6, (progress - before) * allowance)
            size = max(1, int(size * min(2, max(0.25, allowance / 1000) / ms)))


class _MoveReport:
    """What each kind of move has cost and gained, and the curves of an annealing."""

    def __init__(self, names):
        self.names = [_as_name(name) for name in names]
        self.tries, self.accepted, self.gains = ([0] * len(names) for _ in range(3))
        self.traced = list(zip(self.tries, self.accepted))
        self.timed, self.timed_ms = self.tries[:], None
        self.equations = [[0.0] * (len(names) + 1) for _ in names]

    def end_batch(self):
        """The steps since the clock was last read have taken that time."""
        counts = [now - before for now, before in zip(self.tries, self.timed)]
        steps = sum(counts)
        if self.timed_ms is None:
            self.traced = list(zip(self.tries, self.accepted))
        elif steps:
            terms = [*counts, _Clock.last_ms - self.timed_ms]
            for row, count in zip(self.equations, counts):
                for at, term in enumerate(terms):
                    row[at] += count / steps * term
        self.timed, self.timed_ms = self.tries[:], _Clock.last_ms

    def trace(self, value, score, temperature):
        points = {"current": value, "best": score, "temperature": temperature}
        counts = list(zip(self.tries, self.accepted))
        for name, now, before in zip(self.names, counts, self.traced):
            if now[0] > before[0]:
                points[f"accepted.{name}"] = (now[1] - before[1]) / (now[0] - before[0])
        if _reports.trace(points):
            self.traced = counts

    def times(self):
        """The mean time of one try of each kind, from the times of the batches, by least squares."""
        rows = self.equations
        mean = sum(row[-1] for row in rows) / max(1, sum(sum(row[:-1]) for row in rows))
        # Where the batches do not tell the kinds apart, this pulls them to the mean.
        for kind, row in enumerate(rows):
            pull = 1e-5 * (row[kind] + 1)
            row[kind] += pull
            row[-1] += pull * mean
        for kind, pivot in enumerate(rows):
            for row in rows[:kind] + rows[kind + 1 :]:
                row[:] = [a - row[kind] / pivot[kind] * b for a, b in zip(row, pivot)]
        return [max(row[-1] / row[kind], 0.01 * mean) for kind, row in enumerate(rows)]

    def finish(self):
        for kind, (name, ms) in enumerate(zip(self.names, self.times())):
            _reports.add(f"move.{name}.tries", self.tries[kind])
            _reports.add(f"move.{name}.accepted", self.accepted[kind])
            _reports.add(f"move.{name}.gain", self.gains[kind])
            _reports.add(f"move.{name}.ms", self.tries[kind] * ms)


class _Walk:
    """Tries moves, accepts or refuses them, and keeps the best solution."""

    def __init__(self, state, moves, random, check):
        weights = [getattr(move, "weight", 1) for move in moves]
        if not moves or min(weights) < 0 or not sum(weights) > 0:
            raise ValueError("no move's weight may be negative, and one must be above 0")
        self.state, self.moves, self.random, self.check = state, moves, random, check
        self.shares = [weight / sum(weights) for weight in weights]
        self.proposers = [move.propose for move in moves]
        self.rollbacks = [getattr(move, "rollback", None) for move in moves]
        self.score = getattr(state, "score", None)
        # If a loss is known before it changes the state, a best state is copied only when it is left.
        self.copies_at_once = self.score is not None or any(self.rollbacks)
        self.value = self.highest = state.value()
        self.best, self.best_score, self.is_best_unsaved = state.snapshot(), -math.inf, False
        self.iterations = self.accepted = self.batches = 0
        self.point = random.random()
        self.keep_if_best()
        if REPORTS:
            self.report = _MoveReport([move.name for move in moves])

    def kinds(self, count):
        """The kinds take turns on a circle, by its golden ratio, each on an arc of its own.

        From batch to batch, one kind after another gets a little more than its weight says, and then
        as much less. So the times of the batches show what each kind costs.
        """
        shares, point, golden = self.shares, self.point, 0.6180339887498949
        tilted, tilt = self.batches // 2 % len(shares), (0.3, -0.3)[self.batches % 2]
        lifts = ((kind == tilted) - shares[tilted] for kind in range(len(shares)))
        ends = list(accumulate(share * (1 + tilt * lift) for share, lift in zip(shares, lifts)))[
            :-1
        ]
        self.batches, self.point = self.batches + 1, (point + count * golden) % 1
        if not ends:
            return [0] * count
        return [bisect(ends, (point + turn * golden) % 1) for turn in range(count)]

    def run(self, count, temperature, differences=None):
        """With a list for the `differences`, the moves are given no threshold to stop at."""
        state, random, proposers, rollbacks = (
            self.state,
            self.random,
            self.proposers,
            self.rollbacks,
        )
        uniform, log, kinds = random.random, math.log, self.kinds(count)
        is_watched, slack = (
            self.check or differences is not None,
            0 if differences is None else 1e300,
        )
        for kind in kinds:
            # Metropolis's rule, drawn before the proposal so that a hopeless one can stop early.
            least = temperature * log(1.0 - uniform())
            difference = proposers[kind](state, random, least - slack)
            if difference is not None and difference >= least:
                self.commit(kind, difference)
            elif rollbacks[kind]:
                rollbacks[kind](state)
            if is_watched:
                self.watch(kind, difference, differences)
        self.iterations += count
        if REPORTS:
            for kind in range(len(proposers)):
                self.report.tries[kind] += kinds.count(kind)

    def commit(self, kind, difference):
        if self.is_best_unsaved and difference < 0:
            self.save_best()
        self.moves[kind].commit(self.state)
        self.value += difference
        self.accepted += 1
        if REPORTS:
            self.report.accepted[kind] += 1
            if self.value > self.highest:
                self.report.gains[kind] += self.value - self.highest
                self.highest = self.value
        if self.score or self.value > self.best_score:
            self.keep_if_best()

    def keep_if_best(self):
        score = self.score() if self.score else self.value
        if score is not None and score > self.best_score:
            self.best_score, self.is_best_unsaved = score, True
            if self.copies_at_once:
                self.save_best()

    def save_best(self):
        if self.is_best_unsaved:
            self.best, self.is_best_unsaved = self.state.snapshot(), False

    def advance(self, progress):
        if hasattr(self.state, "on_progress"):
            self.save_best()
            self.state.on_progress(progress)
            before, self.value = self.value, self.state.value()
            self.highest += self.value - before

    def watch(self, kind, difference, differences):
        if differences is not None and difference:
            differences.append(difference)
        if not self.check:
            return
        actual = self.state.value()
        total = difference if math.isnan(difference or 0) else self.value
        tolerance = 1e-6 * (1 if isinstance(actual, int) else max(1, abs(actual)))
        if not abs(actual - total) <= tolerance:
            raise AssertionError(
                f"after a proposal of {self.moves[kind].name}, value() is {actual}, "
                f"but the differences add up to {total}"
            )


def _sample_losses(walk, deadline):
    """Climbs for a short time, and returns the last losses. With none, the last gain stands for one."""
    differences = []
    walk.advance(0.0)
    for count, _ in _batches(deadline.slice(0.02)):
        walk.run(count, 0, differences)
    rounding = 1e-12 * abs(walk.value)
    real = [each for each in differences[-4096:] if math.isfinite(each) and abs(each) > rounding]
    return [-each for each in real if each < 0] or real[-1:] or [1]


def _temperature_for(losses, acceptance):
    """The temperature that accepts that share of the losses, by bisection on a logarithmic scale."""
    low, high = (loss / -math.log(acceptance) for loss in (min(losses), max(losses)))
    for _ in range(12):
        middle = math.sqrt(low) * math.sqrt(high)
        if sum(math.exp(-loss / middle) for loss in losses) < acceptance * len(losses):
            low = middle
        else:
            high = middle
    return high


def _choose_temperatures(walk, deadline, start, end):
    if not all(given is None or given > 0 for given in (start, end)):
        raise ValueError("anneal needs a start_temperature and an end_temperature above 0")
    if start is None or end is None:
        losses = _sample_losses(walk, deadline)
        start = start or max(_temperature_for(losses, 0.1), end or 0)
        end = end or min(_temperature_for(losses, 0.001), start)
    return start, end


Result = namedtuple(
    "Result", "solution score iterations accepted start_temperature end_temperature"
)


def anneal(
    state,
    moves,
    deadline,
    *,
    random=None,
    start_temperature=None,
    end_temperature=None,
    check=False,
    on_best=None,
):
    """Simulated annealing. It maximises, and returns a `Result` with the best `snapshot()`.

    The state has `value()` and `snapshot()`, and may have `score()` and `on_progress(progress)`.
    A move has `name`, `propose(state, random, threshold)` and `commit(state)`, and may have `weight`
    and `rollback(state)`. `propose` returns the difference in value, or None to refuse.
    """
    walk = _Walk(state, list(moves), random or Random(0), check)
    start, end = _choose_temperatures(walk, deadline, start_temperature, end_temperature)
    told, temperature = -math.inf, start
    if REPORTS:
        next_point = 0
    for count, progress in _batches(deadline.slice(1)):
        walk.advance(progress)
        temperature = start * (end / start) ** progress
        if REPORTS:
            walk.report.end_batch()
            # Any move improves a poor first solution, so the gains of the first tenth do not count.
            if next_point <= 10 <= 100 * progress:
                walk.highest, walk.report.gains = walk.value, [0] * len(walk.moves)
            if 100 * progress >= next_point:
                next_point = int(100 * progress) + 1
                walk.report.trace(walk.value, walk.best_score, temperature)
        walk.run(count, temperature)
        if on_best and walk.best_score > told:
            told = walk.best_score
            on_best(told)
    walk.save_best()
    if REPORTS:
        walk.report.end_batch()
        walk.report.trace(walk.value, walk.best_score, temperature)
        walk.report.finish()
        _reports.add("iterations", walk.iterations)
        _reports.figures.update(startTemperature=start, endTemperature=end)
    score = walk.best_score if walk.best_score > -math.inf else None
    return Result(walk.best, score, walk.iterations, walk.accepted, start, end)

"""Optuna and CMA-ES, as entrants use them. rivals.ts describes what is read and written."""

import random
import sys
import warnings

import numpy
import optuna
from cmaes import CMA

warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)


def score(values, seed):
    print(seed, *values, flush=True)
    return float(input())


def suggest(trial, name, kind, low, high):
    if kind == "c":
        return trial.suggest_categorical(name, range(int(high) + 1))
    if kind.startswith("i"):
        return trial.suggest_int(name, int(low), int(high), log=kind.endswith("log"))
    return trial.suggest_float(name, low, high, log=kind.endswith("log"))


def by_optuna(axes, defaults, budget, cost, luck, seeds):
    """Multivariate TPE with WilcoxonPruner. A trial has up to `seeds` seeds."""
    sampler = optuna.samplers.TPESampler(multivariate=True, seed=luck)
    study = optuna.create_study(direction="maximize", sampler=sampler, pruner=optuna.pruners.WilcoxonPruner(p_threshold=0.1))
    study.enqueue_trial({str(at): value if axes[at][0].startswith("r") else int(value) for at, value in enumerate(defaults)})
    order = random.Random(luck)
    best = (float("-inf"), defaults)
    while budget > cost:
        budget -= cost
        trial = study.ask()
        values = [suggest(trial, str(at), *axis) for at, axis in enumerate(axes)]
        scores = []
        for seed in order.sample(range(seeds), seeds)[:budget]:
            scores.append(score(values, seed))
            trial.report(scores[-1], seed)
            if trial.should_prune():
                break
        budget -= len(scores)
        # As Optuna's manual advises, a pruned trial reports its mean so far.
        value = sum(scores) / len(scores)
        study.tell(trial, value)
        if len(scores) == seeds and value > best[0]:
            best = (value, values)
    return best[1]


def value_at(share, kind, low, high):
    pad = 0 if kind.startswith("r") else 0.49
    low, high = low - pad, high + pad
    value = low * (high / low) ** share if kind.endswith("log") else low + share * (high - low)
    return round(value) if pad else value


def by_cma(axes, _defaults, budget, cost, luck, population, seeds):
    """Each generation runs on the same fresh seeds. The answer is the mean of the last third's centres."""
    size = len(axes)
    search = CMA(numpy.full(size, 0.5), 0.25, bounds=numpy.array([[0.0, 1.0]] * size), population_size=population, seed=luck)

    def values_at(point):
        return [value_at(float(share), *axis) for share, axis in zip(point, axes)]

    centres = []
    for generation in range(budget // (population * (seeds + cost))):
        own = range(generation * seeds, (generation + 1) * seeds)
        points = [search.ask() for _ in range(population)]
        search.tell([(point, -sum(score(values_at(point), seed) for seed in own)) for point in points])
        centres.append(search._mean.copy())
    return values_at(numpy.mean(centres[2 * len(centres) // 3 :], axis=0))


for line in sys.stdin:
    job, *rows = (part.split() for part in line.split(";"))
    tune = {"optuna": by_optuna, "cma": by_cma}[job[0]]
    axes = [(kind, float(low), float(high)) for kind, low, high, _ in rows]
    print("best", *tune(axes, [float(row[3]) for row in rows], *map(int, job[1:])), flush=True)

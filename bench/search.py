#!/usr/bin/env python3
"""Runs pcsweep's search beside Optuna's samplers, and prints the tables of docs/search.md.

Needs the build `mvn -Pbench package`, and Python with Optuna, SciPy and PyTorch.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import optuna
from harness import CLASS_PATH
from search_problems import Point, Problem, hartmann6, problems

RUNS = 50
SAMPLERS: dict[str, tuple[Callable[..., optuna.samplers.BaseSampler], int]] = {
    "tpe": (optuna.samplers.TPESampler, 2 * RUNS),
    "gp": (optuna.samplers.GPSampler, RUNS),
}


class Server:
    """The Java side, which proposes and trains."""

    def __init__(self) -> None:
        options = ["--add-modules=jdk.incubator.vector", "-cp", CLASS_PATH]
        command = ["java", *options, "pcsweep.bench.SearchServer"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, **request: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return dict(json.loads(self.process.stdout.readline()))


@dataclass
class Search:
    """One search of a problem. The noise depends on the seed, and not on the method."""

    problem: Problem
    seed: int
    true: list[list[float]] = field(default_factory=list)
    seen: list[list[float]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def run(self, point: Point) -> list[float]:
        noise = self.problem.noise * np.random.default_rng([self.seed, len(self.seen)]).normal()
        self.true.append([float(value) for value in self.problem.values(point)])
        self.seen.append([value + noise for value in self.true[-1]])
        return self.seen[-1]

    def regret(self) -> float:
        """Of the run that looked best or, with two objectives, of the front's volume."""
        good = [(seen, true) for seen, true in zip(self.seen, self.true, strict=True) if seen]
        if self.problem.corner is None:
            return self.problem.best - max(good)[1][0]
        left, floor = self.problem.corner
        volume = 0.0
        for x, y in sorted((true for _, true in good), reverse=True):
            if x > left and y > floor:
                volume += (x - left) * (y - floor)
                floor = y
        return self.problem.best - volume


def by_pcsweep(search: Search, server: Server) -> Search:
    results: list[object] = []
    for _ in range(RUNS):
        space = search.problem.categories
        answer = server.ask(categories=space, seed=search.seed, results=results, pending=[])
        search.seconds.append(answer["seconds"])
        results.append({"point": answer["point"], "values": search.run(np.array(answer["point"]))})
    return search


def by_optuna(search: Search, method: str) -> Search:
    sampler, runs = SAMPLERS[method]
    directions = ["maximize"] * (2 if search.problem.corner else 1)
    study = optuna.create_study(directions=directions, sampler=sampler(seed=search.seed))
    for _ in range(runs):
        started = time.perf_counter()
        trial = study.ask()
        point = [
            (trial.suggest_categorical(f"x{i}", range(count)) + 0.5) / count
            if count
            else trial.suggest_float(f"x{i}", 0, 1)
            for i, count in enumerate(search.problem.categories)
        ]
        search.seconds.append(time.perf_counter() - started)
        values = search.run(np.array(point))
        if values:
            study.tell(trial, values)
        else:
            study.tell(trial, state=optuna.trial.TrialState.FAIL)
    return search


def cell(searches: list[Search]) -> str:
    if not searches:
        return ""
    regret = statistics.median(search.regret() for search in searches)
    seconds = statistics.mean(second for search in searches for second in search.seconds)
    return f"{regret:.3g} ({1000 * seconds:.0f} ms)"


def proposals_at_scale(server: Server) -> str:
    points = np.random.default_rng(0).random((5499, 6))
    results = [{"point": x.tolist(), "values": hartmann6(x)} for x in points[:5000]]
    given = {"categories": [0] * 6, "results": results, "pending": points[5000:].tolist()}
    seconds = [server.ask(seed=seed, **given)["seconds"] for seed in range(30)][10:]
    return f"At 5,000 results and 499 pending, a proposal takes {1000 * np.mean(seconds):.0f} ms."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="for pcsweep and TPE")
    parser.add_argument("--gp-seeds", type=int, default=20, help="for Optuna's GP sampler")
    parser.add_argument("--only", default="", help="a part of some problems' names")
    options = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    server = Server()

    print(f"| Problem | Dimensions | pcsweep, {RUNS} runs | TPE, {2 * RUNS} | GP sampler, {RUNS} |")
    print("|---|--:|--:|--:|--:|")
    for problem in problems(lambda text: server.ask(sweep=text)):
        if options.only in problem.name:
            seeds = range(options.seeds)
            cells = [
                problem.name + (" (held out)" if problem.held_out else ""),
                str(len(problem.categories)),
                cell([by_pcsweep(Search(problem, seed), server) for seed in seeds]),
                cell([by_optuna(Search(problem, seed), "tpe") for seed in seeds]),
                cell([by_optuna(Search(problem, seed), "gp") for seed in range(options.gp_seeds)]),
            ]
            print("|", " | ".join(cells), "|", flush=True)
    print(f"\n{proposals_at_scale(server)}")


if __name__ == "__main__":
    main()

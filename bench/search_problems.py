"""The problems of the search benchmark. Each is maximized on the unit cube.

The standard functions are as Surjanovic and Bingham's library of test functions states them.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Point = NDArray[np.float64]
Train = Callable[[str], dict[str, Any]]
"""Makes the one run of a sweep file, and returns its scores."""


@dataclass(frozen=True)
class Problem:
    name: str
    categories: Sequence[int]
    """For each coordinate, how many categories it has, or 0 if it is real."""
    values: Callable[[Point], list[float]]
    """One for each objective, or none where the run fails."""
    best: float
    """The highest value, or volume of the front; for a pcsweep space, a bound on it."""
    noise: float = 0
    corner: tuple[float, float] | None = None
    """With two objectives, where the volume of the front is measured from."""
    held_out: bool = False
    """Whether the search was developed without it."""


def between(x: float, low: float, high: float) -> float:
    return low + x * (high - low)


def log_between(x: float, low: float, high: float) -> float:
    return math.exp(between(x, math.log(low), math.log(high)))


def pick(x: float, options: Sequence[object]) -> object:
    return options[int(x * len(options))]


def branin(x: Point) -> list[float]:
    a, b = between(x[0], -5, 10), between(x[1], 0, 15)
    valley = b - 5.1 * a**2 / (4 * math.pi**2) + 5 * a / math.pi - 6
    return [-(valley**2 + 10 * (1 - 1 / (8 * math.pi)) * math.cos(a) + 10)]


def hartmann(steepness: str, centers: str) -> Callable[[Point], list[float]]:
    a, p = (np.array([row.split() for row in t.split(";")], float) for t in (steepness, centers))
    heights = np.array([1, 1.2, 3, 3.2])
    return lambda x: [float(heights @ np.exp(-(a * (x - p / 1e4) ** 2).sum(axis=1)))]


hartmann3 = hartmann(
    "3 10 30; 0.1 10 35; 3 10 30; 0.1 10 35",
    "3689 1170 2673; 4699 4387 7470; 1091 8732 5547; 381 5743 8828",
)
hartmann6 = hartmann(
    "10 3 17 3.5 1.7 8; 0.05 10 17 0.1 8 14; 3 3.5 1.7 10 17 8; 17 8 0.05 10 0.1 14",
    "1312 1696 5569 124 8283 5886; 2329 4135 8307 3736 1004 9991;"
    "2348 1451 3522 2883 3047 6650; 4047 8828 8732 5743 1091 381",
)


def levy(x: Point) -> list[float]:
    w = 1 + (20 * x - 11) / 4
    middle = ((w[:-1] - 1) ** 2 * (1 + 10 * np.sin(np.pi * w[:-1] + 1) ** 2)).sum()
    last = (w[-1] - 1) ** 2 * (1 + math.sin(2 * math.pi * w[-1]) ** 2)
    return [-(math.sin(math.pi * w[0]) ** 2 + middle + last)]


def rosenbrock(x: Point) -> list[float]:
    z = 4.096 * x - 2.048
    return [-(100 * (z[1:] - z[:-1] ** 2) ** 2 + (1 - z[:-1]) ** 2).sum()]


def rosenbrock_that_fails(x: Point) -> list[float]:
    """Runs fail in a third of the cube, which begins just past the optimum."""
    return [] if x[0] > 0.8 or x[1] < 0.15 else rosenbrock(x)


def ackley(x: Point) -> list[float]:
    z = 15 * x - 5
    bowl = 20 * math.exp(-0.2 * math.sqrt((z**2).mean()))
    return [bowl + math.exp(np.cos(2 * np.pi * z).mean()) - 20 - math.e]


def hartmann_with_categories(x: Point) -> list[float]:
    """One category scales Hartmann's function, and the other moves it."""
    scale = [0.7, 1, 0.5, 0.85][int(4 * x[3])]
    moved = int(3 * x[4])
    return [scale * hartmann3(x[:3] + [-0.1, 0, 0.1][moved])[0] - [0.3, 0, 0.15][moved]]


def zdt1(x: Point) -> list[float]:
    g = 1 + 9 * x[1:].mean()
    return [-x[0], -g * (1 - math.sqrt(x[0] / g))]


def dtlz2(x: Point) -> list[float]:
    radius = 1 + ((x[1:] - 0.5) ** 2).sum()
    return [-radius * math.cos(x[0] * math.pi / 2), -radius * math.sin(x[0] * math.pi / 2)]


def fonseca_fleming(x: Point) -> list[float]:
    z = 4 * x - 2
    return [math.exp(-((z + sign / math.sqrt(len(z))) ** 2).sum()) - 1 for sign in (-1, 1)]


def styblinski_tang(x: Point) -> list[float]:
    z = 10 * x - 5
    return [-(z**4 - 16 * z**2 + 5 * z).sum() / 2]


def problems(train: Train) -> list[Problem]:
    def scored(text: str, weights: dict[str, float]) -> list[float]:
        scores = train(text)
        if not all(name in scores for name in weights):
            return []
        return [sum(weight * scores[name] for name, weight in weights.items())]

    def digits(x: Point) -> list[float]:
        return scored(
            "dataset = mnist-small, train_rows = 1000, validation_fraction = 0.5, hidden = [16]\n"
            "preprocess = center, epochs = 2, batch = 25, generate_taus = 10\n"
            f"gamma = {log_between(x[0], 0.1, 100)}, lambda_m = {log_between(x[1], 0.01, 30)}\n"
            f"init_scale = {log_between(x[2], 0.1, 5)}\n"
            f"rule = {pick(x[3], ['normalized', 'adam'])}\n"
            f"activation = {pick(x[4], ['tanh', 'leaky_relu', 'gelu'])}",
            {"validation_accuracy": 1, "gen_concordance": 0.1},
        )

    def toy(x: Point) -> list[float]:
        return scored(
            "preset = toy, epochs = 1, dt = 0.02, generate_taus = 100\n"
            f"lambda_m = {log_between(x[0], 0.001, 3)}, lambda_x = {log_between(x[1], 0.001, 3)}\n"
            f"gamma = {log_between(x[2], 0.1, 100)}, tau = {log_between(x[3], 0.02, 2)}",
            {"gen_concordance": 1},
        )

    return [
        Problem("Branin", [0] * 2, branin, -0.397887),
        Problem("Hartmann", [0] * 6, hartmann6, 3.322368),
        Problem("Hartmann, noisy", [0] * 3, hartmann3, 3.862780, noise=0.1),
        Problem("Hartmann with categories", [0, 0, 0, 4, 3], hartmann_with_categories, 3.862780),
        Problem("Rosenbrock with failures", [0] * 4, rosenbrock_that_fails, 0),
        Problem("Levy", [0] * 12, levy, 0),
        Problem("Ackley", [0] * 8, ackley, 0, held_out=True),
        Problem("Rosenbrock", [0] * 5, rosenbrock, 0, held_out=True),
        Problem("Styblinski-Tang", [0] * 6, styblinski_tang, 6 * 39.166166, held_out=True),
        Problem("ZDT1, two objectives", [0] * 4, zdt1, 1.21 - 1 / 3, corner=(-1.1, -1.1)),
        Problem("DTLZ2, two objectives", [0] * 5, dtlz2, 1.21 - math.pi / 4, corner=(-1.1, -1.1)),
        Problem(
            "Fonseca-Fleming, two objectives",
            [0] * 3,
            fonseca_fleming,
            0.342116,
            corner=(-1, -1),
            held_out=True,
        ),
        Problem("pcsweep: digits", [0, 0, 0, 2, 3], digits, 1.1),
        Problem("pcsweep: toy", [0] * 4, toy, 1, held_out=True),
    ]

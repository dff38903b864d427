"""Fits scikit-learn's models to the patches that Ours.java left, and prints the comparison.

Both sides get the same float32 patches, and one function scores both. Figures are means over seeds.
"""

import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn import decomposition, mixture
from sklearn.exceptions import ConvergenceWarning

Array = NDArray[np.floating[Any]]
Weights = Callable[[str], Array]

ALPHA = 1.0
PATCHES_ENCODED = 2000


@dataclass(frozen=True)
class Case:
    """A model and its peer; `ours` and `theirs` give the objective's arguments for either side."""

    model: str
    peer: Callable[..., Any]
    measure: str
    objective: Callable[..., float]
    ours: Callable[[Weights], tuple[Any, ...]]
    theirs: Callable[[Any], tuple[Any, ...]]


def read(folder: Path, name: str) -> Array:
    values = np.fromfile(folder / name, dtype=">f4")
    return values[1:].reshape(-1, int(values[0])).astype(np.float32)


def explained_variance(patches: Array, mean: Array, bases: Array) -> float:
    centered = patches - mean
    axes = bases / np.linalg.norm(bases, axis=1, keepdims=True)
    return float(np.sum((centered @ axes.T) ** 2) / np.sum(centered**2))


def log_likelihood(patches: Array, shares: Array, means: Array, covariances: Array) -> float:
    terms = [
        np.log(share) + multivariate_normal.logpdf(patches, mean, covariance.astype(float))
        for share, mean, covariance in zip(shares, means, covariances, strict=True)
    ]
    return float(np.mean(logsumexp(terms, axis=0)))


def log_cosh(patches: Array, mean: Array, filters: Array) -> float:
    """Both sides scale their sources to unit variance on the training patches."""
    return float(np.mean(np.log(np.cosh((patches - mean) @ filters.T))))


def lasso_cost(patches: Array, bases: Array) -> float:
    some = patches[:PATCHES_ENCODED]
    codes = decomposition.sparse_encode(
        some, bases.astype(float), algorithm="lasso_cd", alpha=ALPHA
    )
    errors = some - codes @ bases
    return float((np.sum(errors**2) / 2 + ALPHA * np.sum(np.abs(codes))) / len(some))


def factor_case(model: str, peer: Callable[..., Any]) -> Case:
    return Case(
        model,
        partial(peer, 16),
        "log-likelihood ↑",
        log_likelihood,
        lambda w: ([1], w("mean"), [w("bases").T @ w("bases") + np.diag(w("noise")[0])]),
        lambda fit: ([1], [fit.mean_], [fit.get_covariance()]),
    )


def our_mixture(weights: Weights) -> tuple[Any, ...]:
    shares = weights("shares")[0]
    numbers = range(1, len(shares) + 1)
    means = [weights(f"mean {k}")[0] for k in numbers]
    return shares, means, [weights(f"covariance {k}") for k in numbers]


CASES = [
    Case(
        "pca",
        partial(decomposition.PCA, 16),
        "explained variance ↑",
        explained_variance,
        lambda w: (w("mean"), w("bases")),
        lambda fit: (fit.mean_, fit.components_),
    ),
    factor_case("ppca", decomposition.PCA),
    factor_case("factor_analysis", decomposition.FactorAnalysis),
    Case(
        "mixture",
        partial(mixture.GaussianMixture, 10, reg_covar=1e-4),
        "log-likelihood ↑",
        log_likelihood,
        our_mixture,
        lambda fit: (fit.weights_, fit.means_, fit.covariances_),
    ),
    Case(
        "ica",
        partial(decomposition.FastICA, 143, whiten_solver="eigh"),
        "mean log cosh ↓",
        log_cosh,
        lambda w: (w("mean"), w("filters")),
        lambda fit: (fit.mean_, fit.components_),
    ),
    Case(
        "sparse_coding",
        partial(decomposition.MiniBatchDictionaryLearning, 192, alpha=ALPHA, fit_algorithm="cd"),
        "lasso cost ↓",
        lasso_cost,
        lambda w: (w("bases"),),
        lambda fit: (fit.components_,),
    ),
]


def compare(case: Case, folder: Path) -> str:
    train = read(folder, "train")
    parts = [train.astype(float), read(folder, "held_out").astype(float)]
    trials = []
    for seed, own in enumerate(sorted(folder.glob("seed *"))):
        peer = case.peer(random_state=seed)
        started = time.process_time()
        peer.fit(train)
        seconds = [float((own / "seconds").read_text()), time.process_time() - started]
        sides = [case.ours(partial(read, own)), case.theirs(peer)]
        trials.append(seconds + [case.objective(part, *side) for part in parts for side in sides])
    ours, theirs, *scores = np.mean(trials, axis=0)
    cells = [
        f"`{case.model}`",
        f"`{type(peer).__name__}`",
        f"{ours:.3f} / {theirs:.3f}",
        f"{theirs / ours:.1f}",
        case.measure,
        "{:.5g} / {:.5g} | {:.5g} / {:.5g}".format(*scores),
    ]
    return f"| {' | '.join(cells)} |"


def main(root: Path) -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    # Patches without their means have one empty axis, which FastICA leaves out.
    warnings.filterwarnings("ignore", "There are some small singular values")
    print("| Model | Peer | Seconds, ours / peer's | Ratio | Objective | Training | Held out |")
    print("|---|---|--:|--:|---|--:|--:|")
    for case in CASES:
        print(compare(case, root / case.model), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

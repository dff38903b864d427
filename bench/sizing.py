"""The commands that use a sweep's results, and the search, each on small and large input."""

from collections.abc import Iterator

import numpy as np
from harness import Row, Setup
from sweeping import query


def sizes(setup: Setup) -> Iterator[Row]:
    small = seconds(setup, "small", "hidden = [50], grid.seed = [1, 2]", rows=100, count=10)
    large = seconds(setup, "large", "hidden = [900, 900], grid.seed = [1, 2, 3, 4]", 10_000, 100)
    for work, time in small.items():
        yield work, f"{time:.1f} s small, {large[work]:.1f} s large", ""


def seconds(setup: Setup, name: str, network: str, rows: int, count: int) -> dict[str, float]:
    """Takes the rows to classify and to complete, and the samples or proposals to make."""
    setup.sweep(name, f"dataset = mnist-small, epochs = 2, keep_weights = true, {network}")
    out = setup.scratch / "results" / name
    run = query(out, "min(run_id)")[0]
    images = np.random.default_rng(0).integers(256, size=(rows, 28, 28)).astype(np.float32)
    np.save(setup.scratch / "whole.npy", images)
    images[:, :14] = np.nan
    np.save(setup.scratch / "gaps.npy", images[: rows // 10])
    commands: dict[str, list[object]] = {
        "classify": [out, run, "whole.npy", "--force", "--scores"],
        "complete": [out, run, "gaps.npy", "--force"],
        "generate": [out, run, "--count", count, "noise=0.001"],
        "trace": [out, run],
        "export": [out, run, f"{name}.onnx"],
        "status": [out],
        "merge": [out, f"{name}-merged"],
    }
    times = {f"`{word}`": setup.submit(word, *rest).seconds for word, rest in commands.items()}
    search = (
        f"preset = toy, epochs = 1, search {{ objective = gen_concordance, count = {2 * count}\n"
        "gamma = {from = 1, to = 100, scale = log}, lambda_m = {from = 0.01, to = 1, scale = log} }"
    )
    return times | {"A Bayesian search": setup.sweep(f"{name}-search", search).seconds}

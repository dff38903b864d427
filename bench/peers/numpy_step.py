"""Prints the seconds that the NumPy model takes for one batch of `paper`."""

import statistics
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "core/src/test/python"))
import pcn  # noqa: E402

rng = np.random.default_rng(0)
network = pcn.Network(SimpleNamespace(**pcn.PAPER), [784, 600, 600, 10], rng, "f")
times = []
for _ in range(7):
    # As faint as digits, so that the fixed step is stable.
    inputs = (rng.random((200, 784)) < 0.13).astype("f")
    targets = np.eye(10, dtype="f")[rng.integers(10, size=200)]
    started = time.perf_counter()
    network.present(inputs, targets, 1)
    times.append(time.perf_counter() - started)
assert np.isfinite(network.M[0]).all()
print(statistics.median(times[1:]))

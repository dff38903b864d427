"""Prints the seconds that the NumPy model, in the folder given, takes for one step of `paper`."""

import importlib
import statistics
import sys
import time
from types import SimpleNamespace

import numpy as np

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
pcn = importlib.import_module("pcn")

settings = SimpleNamespace(**pcn.PAPER)
inputs, labels, _, _ = pcn.load("mnist-small")
network = pcn.initialize(settings, [784, 600, 600, 10], np.random.default_rng(0), "f")
times = []
for start in range(0, 1400, 200):
    rows = slice(start, start + 200)
    started = time.perf_counter()
    network.present(inputs[rows].astype("f"), np.eye(10, dtype="f")[labels[rows]], 1)
    times.append(time.perf_counter() - started)
print(statistics.median(times[1:]) / 80)

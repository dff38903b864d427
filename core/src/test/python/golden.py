"""Prints golden.json, which GoldenTest reads: trajectories of tiny networks, in float64."""

import json
from types import SimpleNamespace
from typing import Any

import numpy as np
from pcn import BALANCED, CLASSIFIER, PAPER, TOY, Network

CASES = {
    "paper": dict(PAPER, hold=1.5),
    "paper_state_decay_zero_start": dict(
        PAPER, hold=1.5, state_decay="always", start="zero", nu=2.0
    ),
    "toy": dict(TOY, hold=1.1),
    "balanced": dict(BALANCED, init_scale=1.0, gamma=3.0),
    "balanced_long_hold": dict(
        BALANCED, init_scale=1.0, gamma=30.0, hold=0.4, state_decay="always"
    ),
    "classifier": dict(CLASSIFIER, lambda_m=0.1),
}


def trajectory(settings: dict[str, Any], rng: np.random.Generator) -> dict[str, Any]:
    p = SimpleNamespace(**dict(settings, hidden=[6, 5] if settings["hidden"] else [], batch=4))
    network = Network(p, [7, *p.hidden, 3], rng, "d")
    targets = np.eye(3) * p.target_scale
    batches = [(rng.random((4, 7)), targets[rng.integers(3, size=4)]) for _ in range(3)]
    start = {"initial_M": list(network.M), "initial_W": list(network.W) or None}
    network.train(batches)
    return {
        "parameters": vars(p),
        "batches": batches,
        **start,
        "trained_M": network.M,
        "trained_W": network.W or None,
        "feedforward": network.feedforward(batches[0][0])[-1],
        "classified_50_steps": network.settle(0, batches[0][0], 50, 0),
        "generated_50_steps": network.settle(network.top, targets, 50, p.lambda_x),
    }


if __name__ == "__main__":
    generator = np.random.default_rng(1)
    trajectories = {name: trajectory(case, generator) for name, case in CASES.items()}
    print(json.dumps(trajectories, default=np.ndarray.tolist))

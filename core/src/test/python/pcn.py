"""The paper's network, stated literally in NumPy: an oracle for the Java core, and a peer in speed.

The step is fixed at dt, and no numerical trap is handled. Rows are samples, so M[i] has a row for
each node of layer i and a column for each node of layer i + 1.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Function = Callable[[Array], Array]

ACTIVATIONS: dict[str, tuple[Function, Function]] = {
    "linear": (lambda x: x, np.ones_like),
    "tanh": (np.tanh, lambda x: 1 - np.tanh(x) ** 2),
    "leaky_relu": (
        lambda x: np.maximum(x, 0.05 * x),
        lambda x: np.where(x > 0, 1, 0.05).astype(x.dtype),
    ),
}
"""Each with its slope."""

BALANCED: dict[str, Any] = dict(
    dataset="mnist", validation_fraction=0.1, hidden=[600, 600], activation="leaky_relu",
    input_activation="linear", preprocess="whiten", whiten_floor=0.1, target_scale=1.0,
    init_scale=0.1, feedback="tied", lambda_x=0.001, lambda_m=8.0, tau=0.1, gamma=60.0, nu=1.0,
    state_decay="generation", hold=0.03, dt=0.01, start="feedforward", plasticity="once",
    blackout=0.0, rule="normalized", schedule="linear", batch=128, epochs=10,
    generate_taus=100.0, seed=0,
)  # fmt: skip
PAPER = dict(
    BALANCED, activation="tanh", input_activation="tanh", preprocess="none", init_scale=0.5,
    feedback="learned", lambda_x=0.01, lambda_m=0.05, tau=0.2, gamma=0.8, hold=4.0, dt=0.05,
    start="carry", plasticity="continuous", blackout=1.0, rule="hebbian", schedule="constant",
    batch=200, epochs=1, generate_taus=300.0,
)  # fmt: skip
CLASSIFIER = dict(
    BALANCED, activation="tanh", input_activation="tanh", preprocess="center", target_scale=10.0,
    init_scale=1.0, lambda_m=0.0, gamma=10.0, rule="adam",
)  # fmt: skip
TOY = dict(
    PAPER, dataset="toy", validation_fraction=0.0, hidden=[], activation="linear",
    input_activation="linear", lambda_x=0.05, state_decay="always", tau=0.05, gamma=2.0,
    hold=2.0, dt=0.005, batch=10, epochs=4,
)  # fmt: skip


class Network:
    """Takes the parameters p and each layer's size. W is empty under tied feedback."""

    def __init__(
        self, p: SimpleNamespace, sizes: Sequence[int], rng: np.random.Generator, dtype: DTypeLike
    ) -> None:
        def draw(n: int, m: int) -> Array:
            return np.array(rng.standard_normal((n, m)) * p.init_scale / math.sqrt(n), dtype=dtype)

        self.p, self.sizes, self.top = p, sizes, len(sizes) - 1
        self.M = [draw(n, m) for n, m in pairwise(sizes)]
        self.W = [draw(n, m).T for n, m in pairwise(sizes)] if p.feedback == "learned" else []
        names = [p.input_activation] + [p.activation] * (self.top - 1)
        self.sigma = [ACTIVATIONS[name][0] for name in names]
        self.slope = [ACTIVATIONS[name][1] for name in names]
        self.moments: list[list[Any]] = [[0.0, 0.0] for _ in self.M]
        self.updates = 0
        self.x: list[Array] = []
        self.e: list[Array] = []

    def feedforward(self, X: Array) -> list[Array]:
        x = [X]
        for i, M in enumerate(self.M):
            x.append(self.sigma[i](x[i]) @ M)
        return x

    def zero(self, rows: int) -> list[Array]:
        return [np.zeros((rows, n), self.M[0].dtype) for n in self.sizes]

    def step_errors(self, h: float) -> None:
        for i, M in enumerate(self.M):
            mismatch = self.x[i + 1] - self.sigma[i](self.x[i]) @ M
            self.e[i + 1] = (self.e[i + 1] + h * mismatch) / (1 + h * self.p.nu)

    def step_states(self, h: float, free: Iterable[int], lambda_x: float) -> None:
        for i in free:
            drive = -self.e[i] - lambda_x * self.x[i]
            if i < self.top:
                W = self.W[i] if self.W else self.M[i].T
                drive = drive + (self.e[i + 1] @ W) * self.slope[i](self.x[i])
            self.x[i] = self.x[i] + h * drive

    def step_weights(self, rate: float) -> None:
        self.updates += 1
        for i, M in enumerate(self.M):
            hebbian = self.sigma[i](self.x[i]).T @ self.e[i + 1] / len(self.x[0])
            change = rate * self.shape(hebbian, self.moments[i])
            self.M[i] = M * math.exp(-rate * self.p.lambda_m) + change
            if self.W:
                self.W[i] = self.W[i] * math.exp(-rate * self.p.lambda_m / 2) + change.T

    def shape(self, g: Array, moments: list[Any]) -> Array:
        """What the learning rule makes of the Hebbian term."""
        if self.p.rule == "hebbian":
            return g
        m: Array = 0.9 * moments[0] + 0.1 * g
        moments[0] = m
        if self.p.rule == "normalized":
            v = moments[1] = 0.99 * moments[1] + 0.01 * float(np.mean(g * g))
            return m / math.sqrt(v / (1 - 0.99**self.updates)) if v else m
        v = moments[1] = 0.999 * moments[1] + 0.001 * g * g
        root: Array = np.sqrt(np.where(v > 0, v, np.inf) / (1 - 0.999**self.updates))
        return m / (1 - 0.9**self.updates) / root

    def present(self, X: Array, Y: Array, gain: float) -> None:
        """One hold."""
        p = self.p
        if p.start == "feedforward":
            self.x, self.e = self.feedforward(X), self.zero(len(X))
        elif p.start == "zero" or not self.x:
            self.x, self.e = self.zero(len(X)), self.zero(len(X))
        self.x[0], self.x[-1] = X, Y
        steps, h = round(p.hold / p.dt), p.dt / p.tau
        for k in range(steps):
            self.step_errors(h)
            if p.plasticity == "continuous" and k >= round(p.blackout / p.dt):
                self.step_weights(gain * p.dt / p.gamma)
            if p.plasticity == "once" and k == steps - 1:
                self.step_weights(gain * p.hold / p.gamma)
            self.step_states(h, range(1, self.top), p.lambda_x if p.state_decay == "always" else 0)

    def train(self, batches: Sequence[tuple[Array, Array]]) -> None:
        for n, (X, Y) in enumerate(batches):
            self.present(X, Y, 1 - n / len(batches) if self.p.schedule == "linear" else 1)

    def settle(self, clamped: int, value: Array, steps: int, lambda_x: float) -> Array:
        """Clamps one end, and returns the other after so many steps from zero."""
        h = self.p.dt / self.p.tau
        self.x, self.e = self.zero(len(value)), self.zero(len(value))
        self.x[clamped] = value
        for _ in range(steps):
            self.step_errors(h)
            self.step_states(h, [i for i in range(self.top + 1) if i != clamped], lambda_x)
        return self.x[self.top - clamped]

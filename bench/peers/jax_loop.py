"""The `balanced` training loop as an expert would write it in JAX. Prints samples a second.

Arguments: STEPS BATCH HIDDEN. It is one compiled scan in float32, without any product that is known
to be zero or unchanged. The inputs are random, since the time does not depend on them.
"""

import statistics
import sys
import time
from itertools import pairwise
from typing import Any

import jax
import jax.numpy as jnp

STEPS, BATCH, HIDDEN = (int(argument) for argument in sys.argv[1:])
SIZES = [784, HIDDEN, HIDDEN, 10]
BATCHES, H, RATE, LAMBDA_M = 50, 0.1, 5e-4, 8.0

State = tuple[list[jax.Array], list[jax.Array], list[jax.Array]]
"""Each connection's weights, momentum and mean square."""


def sigma(x: jax.Array) -> jax.Array:
    return jnp.maximum(x, 0.05 * x)


def present(state: State, batch: tuple[jax.Array, jax.Array]) -> tuple[State, None]:
    (M, m, v), (X, Y) = state, batch
    p = {1: X @ M[0]}
    for i in (1, 2):
        p[i + 1] = sigma(p[i]) @ M[i]
    x = {1: p[1], 2: p[2], 3: Y}
    e: dict[int, Any] = {1: 0.0, 2: 0.0, 3: 0.0}
    for k in range(STEPS):
        for i in range(max(1, 3 - k), 4):
            e[i] = (e[i] + H * (x[i] - p[i])) / (1 + H)
        if k < STEPS - 1:
            for i in range(max(1, 2 - k), 3):
                x[i] += H * ((e[i + 1] @ M[i].T) * jnp.where(x[i] > 0, 1, 0.05) - e[i])
                p[i + 1] = sigma(x[i]) @ M[i]
    g = [below.T @ e[i + 1] / BATCH for i, below in enumerate([X, sigma(x[1]), sigma(x[2])])]
    m = [0.9 * a + 0.1 * b for a, b in zip(m, g, strict=True)]
    v = [0.99 * a + 0.01 * jnp.mean(b * b) for a, b in zip(v, g, strict=True)]
    kept = jnp.exp(-RATE * LAMBDA_M)
    M = [w * kept + RATE * a / jnp.sqrt(b) for w, a, b in zip(M, m, v, strict=True)]
    return (M, m, v), None


def main() -> None:
    key = jax.random.key(0)
    M = [jax.random.normal(key, (n, k)) / n**0.5 for n, k in pairwise(SIZES)]
    state = (M, [jnp.zeros_like(w) for w in M], [jnp.zeros(()) for _ in M])
    data = (
        jax.random.normal(key, (BATCHES, BATCH, 784)),
        jax.nn.one_hot(jax.random.randint(key, (BATCHES, BATCH), 0, 10), 10),
    )
    train = jax.jit(lambda state, data: jax.lax.scan(present, state, data)[0])
    times = []
    for _ in range(6):
        started = time.perf_counter()
        jax.block_until_ready(train(state, data))
        times.append(time.perf_counter() - started)
    print(round(BATCHES * BATCH / statistics.median(times[1:])))


if __name__ == "__main__":
    main()

"""Times JPC or PyTorch on a preset's network, and prints samples a second.

Arguments: jpc|jpc-manual|torch PRESET STEPS BATCH. JPC's checkout must be on PYTHONPATH.
"""

import importlib.metadata
import statistics
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

CHANNELS = [1, 16, 32]
WIDTH = 128
HIDDEN_LAYERS = {"benchmark": 3, "deep": 32}


def import_jpc() -> ModuleType:
    import diffrax

    # A checkout has no package metadata, and old diffrax lacks a class that is not used here.
    setattr(importlib.metadata, "version", lambda name: "0")  # noqa: B010
    diffrax.Event = getattr(diffrax, "Event", object)
    return importlib.import_module("jpc")


def jpc_balanced(steps: int, batch: int, compiled: bool) -> Callable[[], object]:
    """With the calls of JPC's manual, which does not compile the step as a whole."""
    import equinox as eqx
    import jax
    import optax

    jpc, key = import_jpc(), jax.random.key(0)
    x = jax.random.normal(key, (batch, 784))
    y = jax.nn.one_hot(jax.random.randint(key, (batch,), 0, 10), 10)
    network = jpc.make_mlp(key, 784, 600, 3, 10, "leaky_relu")
    adam, descent = optax.adam(1e-3), optax.sgd(0.1)

    def present(model: list[Any], moments: object, x: jax.Array, y: jax.Array) -> list[Any]:
        free = jpc.init_activities_with_ffwd(model=model, input=x)
        given = {"params": (model, None), "output": y, "input": x}
        # The last of our steps moves the weights, and not the states.
        for _ in range(steps - 1):
            moved = jpc.update_pc_activities(
                activities=free, optim=descent, opt_state=descent.init(free), **given
            )
            free = moved["activities"]
        learned = jpc.update_pc_params(activities=free, optim=adam, opt_state=moments, **given)
        return [learned["model"], learned["opt_state"]]

    chosen = eqx.filter_jit(present) if compiled else present
    state = [network, adam.init((eqx.filter(network, eqx.is_array), None))]

    def step() -> object:
        state[:] = chosen(state[0], state[1], x, y)
        return jax.block_until_ready(state[1][0].count)

    return step


def jpc_step(preset: str, steps: int, batch: int) -> Callable[[], object]:
    """The whole step is compiled, which is faster than JPC's manual has it."""
    import equinox as eqx
    import jax
    import optax

    jpc = import_jpc()

    key, nn = jax.random.key(0), eqx.nn
    x = jax.random.normal(key, (batch, 784))
    y = jax.nn.one_hot(jax.random.randint(key, (batch,), 0, 10), 10)
    deep = preset == "deep"
    kind = "mupc" if deep else "sp"
    if preset == "convolutional":
        x = x.reshape(batch, 1, 28, 28)
        sigma, pool = nn.Lambda(jax.nn.leaky_relu), nn.MaxPool2d(2, 2)
        first, second = (nn.Conv2d(*CHANNELS[i : i + 2], 3, padding=1, key=key) for i in (0, 1))
        dense = nn.Linear(49 * CHANNELS[-1], WIDTH, key=key)
        model = [
            nn.Sequential([first]),
            nn.Sequential([sigma, pool, second]),
            nn.Sequential([sigma, pool, nn.Lambda(jax.numpy.ravel), dense]),
            nn.Sequential([sigma, nn.Linear(WIDTH, 10, key=key)]),
        ]
    else:
        layers, activation = HIDDEN_LAYERS[preset] + 1, "leaky_relu" if deep else "gelu"
        model = jpc.make_mlp(key, 784, WIDTH, layers, 10, activation, not deep, kind)
    skips = jpc.make_skip_model(len(model)) if deep else None
    adam = optax.adamw(1e-3)

    def present(model: list[Any], moments: object, x: jax.Array, y: jax.Array) -> list[Any]:
        given = {"params": (model, skips), "x": x, "y": y, "param_type": kind}
        if deep:
            free = jpc.init_epc_errors([784, *[WIDTH] * (len(model) - 1), 10], batch)
        else:
            free = jpc.init_activities_with_ffwd(model, x)
        for _ in range(steps):
            if deep:
                slopes = jpc.compute_epc_error_grad(errors=free, **given)[1]
            else:
                slopes = jpc.compute_pc_activity_grad(activities=free, **given)[1]
            free = [value - 0.01 * slope for value, slope in zip(free, slopes, strict=True)]
        if deep:
            gradients = jpc.compute_epc_param_grads(errors=free, **given)[0]
        else:
            gradients = jpc.compute_pc_param_grads(activities=free, **given)[0]
        updates, moments = adam.update(gradients, moments, eqx.filter(model, eqx.is_array))
        return [eqx.apply_updates(model, updates), moments]

    compiled = eqx.filter_jit(present)
    state = [model, adam.init(eqx.filter(model, eqx.is_array))]

    def step() -> object:
        state[:] = compiled(*state, x, y)
        return jax.block_until_ready(state[1][0].count)

    return step


def torch_step(preset: str, steps: int, batch: int) -> Callable[[], object]:
    """Backpropagation, with the fused optimizer and the memory layout that is fastest on a CPU."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    x, y = torch.randn(batch, 784), torch.eye(10)[torch.randint(10, (batch,))]
    layers: list[Any] = []
    if preset == "convolutional":
        x = x.reshape(batch, 1, 28, 28).contiguous(memory_format=torch.channels_last)
        for i in (0, 1):
            layers += [nn.Conv2d(CHANNELS[i], CHANNELS[i + 1], 3, padding=1)]
            layers += [nn.LeakyReLU(0.05), nn.MaxPool2d(2)]
        layers += [nn.Flatten(), nn.Linear(49 * CHANNELS[-1], WIDTH), nn.LeakyReLU(0.05)]
    else:
        for below in [784] + [WIDTH] * (HIDDEN_LAYERS[preset] - 1):
            layers += [nn.Linear(below, WIDTH), nn.GELU("tanh")]
    model = nn.Sequential(*layers, nn.Linear(WIDTH, 10)).to(memory_format=torch.channels_last)
    adam = torch.optim.AdamW(model.parameters(), fused=True)

    def step() -> object:
        adam.zero_grad()
        nn.functional.mse_loss(model(x), y).backward()
        return adam.step()

    return step


def main(peer: str, preset: str, steps: str, batch: str) -> None:
    if preset == "balanced":
        step = jpc_balanced(int(steps), int(batch), compiled=peer == "jpc")
    else:
        step = {"jpc": jpc_step, "torch": torch_step}[peer](preset, int(steps), int(batch))
    step()
    times: list[float] = []
    while sum(times) < 3:
        started = time.perf_counter()
        step()
        times.append(time.perf_counter() - started)
    print(round(int(batch) / statistics.median(times)))


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Prints peers.json: what JPC and PyTorch compute on tiny networks, in float64.

    PYTHONPATH=JPC_CHECKOUT python peers.py > ../resources/pcsweep/core/pcn/peers.json

Each case starts at the feed-forward pass and takes STEPS steps of RATE. It records the hidden
states that they reach, and there the energy and each weight's gradient, for the mean row.
"""

import importlib.metadata
import json
from typing import Any

import diffrax
import equinox as eqx
import jax
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

jax.config.update("jax_enable_x64", True)
torch.set_default_dtype(torch.float64)
# A checkout has no package metadata, and old diffrax lacks a class that is not used here.
setattr(importlib.metadata, "version", lambda name: "0")  # noqa: B010
diffrax.Event = getattr(diffrax, "Event", object)
import jpc  # noqa: E402

ROWS, CLASSES, STEPS, RATE = 3, 2, 4, 0.125
Case = dict[str, Any]
random = np.random.default_rng(0)


def normal(*shape: int, spread: float = 0.6) -> NDArray[np.float64]:
    return np.round(spread * random.standard_normal(shape), 3)


def by_jpc(inference: str, activation: str, bias: bool, residual: bool) -> Case:
    sizes = [5, 4, 4, 4, CLASSES]
    top = len(sizes) - 1
    x, y = normal(ROWS, sizes[0]), normal(ROWS, CLASSES)
    model = jpc.make_mlp(jax.random.key(0), sizes[0], 4, top, CLASSES, activation, bias)
    weights = {}
    for i in range(top):
        weights[f"M{i}"] = normal(sizes[i], sizes[i + 1])
        model[i] = eqx.tree_at(lambda layer: layer[1].weight, model[i], weights[f"M{i}"].T)
        if bias:
            weights[f"b{i}"] = normal(1, sizes[i + 1])
            model[i] = eqx.tree_at(lambda layer: layer[1].bias, model[i], weights[f"b{i}"][0])
    skips = jpc.make_skip_model(top) if residual else None
    kind = "mupc" if residual else "sp"
    given = {"params": (model, skips), "y": y, "x": x, "param_type": kind}
    states = jpc.init_activities_with_ffwd(model, x, skip_model=skips, param_type=kind)
    errors = [0 * state for state in states]
    # JPC's gradients are of the batch's mean, so a row's own is ROWS times as large.
    for _ in range(STEPS):
        if inference == "gradient":
            slopes = jpc.compute_pc_activity_grad(activities=states, **given)[1]
            states = [s - RATE * ROWS * g for s, g in zip(states, slopes, strict=True)]
        else:
            slopes = jpc.compute_epc_error_grad(errors=errors, **given)[1]
            # JPC keeps an error for the clamped class too, which stays zero here.
            errors[:-1] = [e - RATE * ROWS * g for e, g in zip(errors, slopes, strict=True)][:-1]
    if inference == "error_space":
        scales = jpc._get_param_scalings(model, x, skip_model=skips, param_type=kind)
        below = x
        for i in range(top - 1):
            skipped = below if residual and i > 0 else 0
            below = states[i] = scales[i] * jax.vmap(model[i])(below) + skipped + errors[i]
        energy = jpc.epc_energy_fn(errors=errors, **given)
    else:
        energy = jpc.pc_energy_fn(activities=states, **given)
    learned = jpc.compute_pc_param_grads(activities=states, **given)[0]
    gradients = {f"M{i}": learned[i][1].weight.T for i in range(top)}
    gradients |= {f"b{i}": learned[i][1].bias[None] for i in range(top) if bias}
    keys = {"inference": inference, "activation": activation, "bias": bias, "residual": residual}
    parameters = keys | {"hidden": sizes[1:-1]}
    return case(parameters, [sizes[0]], x, y, weights, states[:-1], energy, gradients)


def both_ways(activation: str, bottom_up: float, top_down: float) -> Case:
    """JPC calls the layers that lead from x to y top-down, whichever of the two is the image."""
    sizes = [5, 4, 3, CLASSES]
    top = len(sizes) - 1
    x, y = normal(ROWS, sizes[0]), normal(ROWS, CLASSES)
    weights = {}

    def layer(name: str, source: int, target: int) -> eqx.nn.Sequential:
        matrix = weights[f"M{name}"] = normal(sizes[source], sizes[target])
        bias = weights[f"b{name}"] = normal(1, sizes[target])
        linear = eqx.nn.Linear(sizes[source], sizes[target], key=jax.random.key(0))
        linear = eqx.tree_at(lambda it: (it.weight, it.bias), linear, (matrix.T, bias[0]))
        sigma = jpc.get_act_fn(activation if 0 < source < top else "linear")
        return eqx.nn.Sequential([eqx.nn.Lambda(sigma), linear])

    up = [layer(f"{i}", i, i + 1) for i in range(top)]
    down = [layer(f"{i}d", i + 1, i) for i in range(top)]
    given = {"top_down_model": up, "bottom_up_model": down, "y": y, "x": x}
    given |= {"forward_energy_weight": bottom_up, "backward_energy_weight": top_down}
    states = jpc.init_activities_with_ffwd(up, x)
    for _ in range(STEPS):
        slopes = jpc.compute_bpc_activity_grad(activities=states, **given)[1]
        states = [s - RATE * ROWS * g for s, g in zip(states, slopes, strict=True)]
    gradients = {}
    learned = jpc.compute_bpc_param_grads(activities=states, **given)
    for suffix, layers in zip(["", "d"], learned, strict=True):
        for i in range(top):
            gradients[f"M{i}{suffix}"] = layers[i][1].weight.T
            gradients[f"b{i}{suffix}"] = layers[i][1].bias[None]
    keys = {"inference": "gradient", "activation": activation, "bias": True, "hidden": sizes[1:-1]}
    parameters = keys | {"bottom_up": bottom_up, "top_down": top_down}
    energy = jpc.bpc_energy_fn(activities=states, **given)
    return case(parameters, [sizes[0]], x, y, weights, states[:-1], energy, gradients)


def by_torch(inference: str, pool: str, channels: list[int]) -> Case:
    shape, side, hidden = [5, 6, 2], 3, 3
    x, y = torch.tensor(normal(ROWS, 60)), torch.tensor(normal(ROWS, CLASSES))
    pools = {"max": functional.max_pool2d, "average": functional.avg_pool2d}
    weights: dict[str, Any] = {}
    top = len(channels) + 2

    def learned(name: str, rows: int, columns: int) -> Tensor:
        if name not in weights:
            weights[name] = torch.tensor(normal(rows, columns, spread=0.3), requires_grad=True)
        return weights[name]

    def flat(images: Tensor) -> Tensor:
        return images.permute(0, 2, 3, 1).flatten(1) if images.dim() == 4 else images

    def up(i: int, below: Tensor) -> Tensor:
        below = below if i == 0 else functional.gelu(below, approximate="tanh")
        if 1 <= i <= len(channels) and pool != "none":
            below = pools[pool](below, 2)
        if i < len(channels):
            kernel = learned(f"M{i}", side * side * below.shape[1], channels[i])
            kernel = kernel.reshape(side, side, -1, channels[i]).permute(3, 2, 0, 1)
            offset = learned(f"b{i}", 1, channels[i])[0]
            return functional.conv2d(below, kernel, offset, padding="same")
        width = CLASSES if i == top - 1 else hidden
        matrix = learned(f"M{i}", flat(below).shape[1], width)
        return flat(below) @ matrix + learned(f"b{i}", 1, width)

    def energy_of(layers: list[Any]) -> Tensor:
        return sum(((layers[i + 1] - up(i, layers[i])) ** 2).sum() / 2 for i in range(top))

    layers = [x.reshape(ROWS, *shape).permute(0, 3, 1, 2)]
    for i in range(top):
        layers.append(up(i, layers[-1]))
    if inference == "backprop":
        energy = ((y - layers[-1]) ** 2).sum() / 2 / ROWS
        states = layers[1:-1]
    else:
        states = [state.detach().requires_grad_() for state in layers[1:-1]]
        for _ in range(STEPS):
            slopes = torch.autograd.grad(energy_of([layers[0], *states, y]), states)
            moved = (s - RATE * g for s, g in zip(states, slopes, strict=True))
            states = [state.detach().requires_grad_() for state in moved]
        energy = energy_of([layers[0], *states, y]) / ROWS
    gradients = dict(zip(weights, torch.autograd.grad(energy, list(weights.values())), strict=True))
    keys = {"inference": inference, "activation": "gelu", "bias": True, "pool": pool}
    parameters = keys | {"convolutions": channels, "kernel": side, "hidden": [hidden]}
    return case(parameters, shape, x, y, weights, [flat(s) for s in states], energy, gradients)


def case(parameters: Case, shape: list[int], *arrays: object) -> Case:
    names = ["inputs", "targets", "weights", "states", "energy", "gradients"]
    values = jax.tree.map(lambda array: array.tolist(), dict(zip(names, arrays, strict=True)))
    return {"parameters": parameters, "shape": shape, "steps": STEPS, "rate": RATE, **values}


CASES = {
    "jpc_gradient": by_jpc("gradient", "tanh", bias=False, residual=False),
    "jpc_gradient_bias": by_jpc("gradient", "gelu", bias=True, residual=False),
    "jpc_gradient_residual": by_jpc("gradient", "tanh", bias=True, residual=True),
    "jpc_error_space": by_jpc("error_space", "gelu", bias=True, residual=False),
    "jpc_error_space_residual": by_jpc("error_space", "tanh", bias=False, residual=True),
    "torch_gradient_max": by_torch("gradient", "max", [3, 2]),
    "torch_gradient_average": by_torch("gradient", "average", [3, 2]),
    "torch_gradient_unpooled": by_torch("gradient", "none", [2]),
    "torch_backprop_max": by_torch("backprop", "max", [3, 2]),
    "torch_backprop_dense": by_torch("backprop", "none", []),
    "jpc_bidirectional": both_ways("gelu", bottom_up=1, top_down=1e-4),
    "jpc_bidirectional_even": both_ways("tanh", bottom_up=0.7, top_down=1.5),
}
print("{\n" + ",\n".join(f'"{name}": {json.dumps(one)}' for name, one in CASES.items()) + "\n}")

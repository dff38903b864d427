"""The trainer on one core, beside its peers and the processor's limit."""

import json
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import Row, Setup, java, version

ROUNDS = 3
SMALL = "dataset = mnist-small"


def in_turns(setup: Setup, text: str, peer: Callable[[], float], rounds: int) -> tuple[str, str]:
    """The peer's rate, and our ratio to it on each JDK: medians over rounds in which all run."""
    peers: list[float] = []
    ours: dict[Path, list[float]] = {jdk: [] for jdk in setup.jdks}
    for _ in range(rounds):
        peers.append(peer())
        for jdk in setup.jdks:
            ours[jdk].append(setup.timings(text, jdk)[0].rate)
    figures = [
        f"{statistics.median(a / b for a, b in zip(rates, peers, strict=True)):.2f}"
        f" on {version(jdk)} ({statistics.median(rates):,.0f}/s)"
        for jdk, rates in ours.items()
    ]
    return f"{statistics.median(peers):,.0f}/s", "; ".join(figures)


def rate(setup: Setup, script: str, *arguments: object) -> Callable[[], float]:
    return lambda: float(setup.peer(script, *arguments))


def jpc(setup: Setup) -> Iterator[Row]:
    cases = [
        ("jpc", "JPC compiled", ROUNDS, "2"),
        ("jpc-manual", "JPC as its manual calls it", 1, ""),
    ]
    for peer, name, rounds, target in cases if setup.jpc else []:
        theirs = rate(setup, "library_step.py", peer, "balanced", 3, 128)
        peers, ours = in_turns(setup, f"{setup.mnist}, epochs = 5", theirs, rounds)
        yield f"`balanced`, times {name} ({peers})", ours, target


def jax_loop(setup: Setup) -> Iterator[Row]:
    odd = "batch = 100, hidden = [350, 350]"
    cases = [
        ("`balanced`", "3 128 600", f"{setup.mnist}, epochs = 5"),
        ("batches of 100 and `[350, 350]`", "3 100 350", f"{setup.mnist}, {odd}, epochs = 7"),
        ("20 steps", "20 128 600", f"{SMALL}, dt = 0.0015, epochs = 4"),
        ("batches of 32", "3 32 600", f"{setup.mnist}, batch = 32, epochs = 3"),
        ("`[128, 128]`", "3 128 128", f"{setup.mnist}, hidden = [128, 128], epochs = 20"),
        ("`[2048, 2048]`", "3 128 2048", f"{SMALL}, hidden = [2048, 2048], epochs = 3"),
    ]
    for name, shape, text in cases:
        peers, ours = in_turns(setup, text, rate(setup, "jax_loop.py", *shape.split()), 1)
        yield f"{name}, times the JAX loop ({peers})", ours, "1"


def networks(setup: Setup) -> Iterator[Row]:
    """Each preset beside JPC, and as backpropagation beside PyTorch, on the same work."""
    cases = [
        ("jpc", "benchmark", 128, "", "2"),
        ("jpc", "convolutional", 40, "", "2"),
        ("jpc", "deep", 128, "", "2"),
        ("torch", "benchmark", 128, ", inference = backprop", "1"),
        ("torch", "convolutional", 40, ", inference = backprop", "1"),
    ]
    for peer, preset, batch, change, target in cases:
        if peer == "jpc" and not setup.jpc:
            continue
        # The peers are given their batch, so ours is not shifted either.
        text = f"preset = {preset}, {SMALL}, shift = 0, generate_taus = 1{change}"
        # The median epoch must come after the compiler has finished, as it does for the peers.
        text += f", epochs = {50 if preset == 'benchmark' else 5}"
        ours = setup.timings(text, setup.jdks[0])[0]
        theirs = float(setup.peer("library_step.py", peer, preset, ours.steps, batch))
        name = "JPC compiled" if peer == "jpc" else "PyTorch"
        yield (
            f"`{preset}{change}`, times {name} ({theirs:,.0f}/s)",
            f"{ours.rate / theirs:.2f} ({ours.rate:,.0f}/s, steps: {ours.steps})",
            target,
        )


def paper(setup: Setup) -> Iterator[Row]:
    """NumPy takes 80 steps in each batch. Our step rule may take more, and is charged for them."""
    text = f"preset = paper, {SMALL}, validation_fraction = 0.9, epochs = 6"
    peers, ours = in_turns(setup, text, lambda: 200 / float(setup.peer("numpy_step.py")), ROUNDS)
    yield f"`paper`, times the NumPy model ({peers})", ours, "1.8"


def perceptron(setup: Setup) -> Iterator[Row]:
    """Both train 784-600-600-10 on MNIST, each with its own defaults."""
    seconds, accuracy = map(float, setup.peer("spark_perceptron.py", setup.digits).split())
    ours = setup.timings(setup.mnist, setup.jdks[0])[0]
    yield (
        f"A `balanced` run, times Spark's perceptron ({seconds:.0f} s, to {accuracy:.1%})",
        f"{seconds / ours.seconds:.0f} ({ours.seconds:.0f} s, to {ours.accuracy:.1%})",
        "",
    )


def products(setup: Setup) -> Iterator[Row]:
    widest = "avx512f" in Path("/proc/cpuinfo").read_text()
    report = setup.scratch / "jmh.json"
    for jdk in setup.jdks:
        for name, level in [("AVX2", 2), ("AVX-512", 3)][: 1 + widest]:
            jmh = ["org.openjdk.jmh.Main", "Products", "-rf", "json", "-rff", report]
            setup.run(*java(jdk), f"-XX:UseAVX={level}", *jmh)
            scores = {
                entry["benchmark"].split(".")[-1]: entry["primaryMetric"]["score"]
                for entry in json.loads(report.read_text())
            }
            peak = scores.pop("peak")
            shares = ", ".join(f"{shape} {score / peak:.0%}" for shape, score in scores.items())
            work = f"Products over the FMA peak ({peak:.0f} GFLOP/s), {name}, {version(jdk)}"
            yield work, shares, "85% on 25"


def whole_runs(setup: Setup) -> Iterator[Row]:
    jdk = setup.jdks[0]
    short = f"{setup.mnist}, epochs = 10"
    one = setup.timings(short, jdk, cores=[])[0]
    two = setup.timings(f"{short}, grid.seed = [1, 2]", jdk, cores=[])
    together = sum(run.rate for run in two) / one.rate
    yield "Two runs on two cores in a 2 GB heap, times one", f"{together:.2f}", "1.85"
    share = 1 - sum(one.epochs) / one.seconds
    yield "Validation, generation and scoring, share of a 10-epoch run", f"{share:.1%}", "under 10%"
    yield (
        "Loading and whitening MNIST on one core",
        (f"{setup.timings(f'{setup.mnist}, epochs = 1', jdk)[0].ready:.1f} s"),
        "under 8 s",
    )
    yield "Allocated in the median training step", f"{one.bytes_per_step:.0f} bytes", "0"
    text = f"preset = classifier, {SMALL}, rule = hebbian, lambda_m = 100, schedule = constant"
    decayed = setup.timings(f"{text}, gamma = 20, epochs = 16", jdk)[0].epochs
    ratios = f"last {decayed[-1] / decayed[2]:.2f}, slowest {max(decayed[3:]) / decayed[2]:.2f}"
    yield "Epochs while weights decay to zero, times the first warm one", ratios, "1"


def variants(setup: Setup) -> Iterator[Row]:
    """What no target names, as a share of the default's speed."""
    base = f"{SMALL}, epochs = 9"
    default = setup.timings(base, setup.jdks[0])[0].rate
    for change in [
        "preset = classifier",
        "rule = hebbian",
        "rule = adam",
        "activation = tanh",
        "activation = linear",
        "feedback = learned",
        "start = carry",
        "engine = commons-math, validation_fraction = 0.9, epochs = 3",
    ]:
        changed = setup.timings(f"{base}, {change}", setup.jdks[0])[0].rate
        yield f"`{change.split(',')[0]}`, times the default", f"{changed / default:.2f}", ""

"""Whitening, and the estimate that `--dry-run` gives."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from harness import ONE_CORE, ROOT, Row, Setup
from sweeping import training_seconds


def whitening(setup: Setup) -> Iterator[Row]:
    """Two preparations of the same rows, which differ only in the whitening."""
    text = f"{photographs(setup)}, hidden = [8], epochs = 1"
    white, centered = (
        setup.timings(f"{text}, preprocess = {kind}", setup.jdks[0])[0].ready
        for kind in ("whiten", "center")
    )
    yield "Whitening 60,000 rows of 3,072 features", f"{white - centered:.0f} s", "20 s"


def estimates(setup: Setup) -> Iterator[Row]:
    small = "dataset = mnist-small"
    cases = {
        "3,072 features": f"{photographs(setup)}, hidden = [32], epochs = 1",
        "`balanced`": setup.mnist,
        "`paper`": f"preset = paper, {small}",
        "`convolutional`": f"preset = convolutional, {small}, epochs = 20",
        "`deep`": f"preset = deep, {small}, epochs = 60",
        "five epochs of `deep`": f"preset = deep, {small}, epochs = 5",
    }
    ratios = []
    for number, (name, text) in enumerate(cases.items()):
        file = setup.scratch / f"estimate{number}.conf"
        file.write_text(text)
        said = re.findall(r"about (.*) on one core", setup.submit("sweep", file, "--dry-run").out)
        done = setup.run(*ONE_CORE, ROOT / "submit.sh", "sweep", file, "--no-report")
        amount, unit = said[0].split()
        seconds = float(amount) * {"s": 1, "min": 60}[unit]
        ratios.append(f"{name} {seconds / training_seconds(done):.1f}")
    yield "`--dry-run`'s estimate, times the time on one core", ", ".join(ratios), "0.5 to 2"


def photographs(setup: Setup) -> str:
    """Made-up colour images of CIFAR-10's size, whose power falls with frequency as in photos."""
    file = setup.scratch / "photographs.npz"
    if not file.exists():
        rng = np.random.default_rng(0)
        frequency = np.hypot(np.fft.fftfreq(32)[:, None], np.fft.rfftfreq(32)) + 1 / 32
        parts: dict[str, Any] = {}
        for part, count in [("train", 50_000), ("test", 10_000)]:
            noise = rng.standard_normal((count, 3, 32, 32), dtype=np.float32)
            noise = 0.4 * noise + noise[:, :1]
            images = np.fft.irfft2(np.fft.rfft2(noise) / frequency**1.3).transpose(0, 2, 3, 1)
            parts[f"x_{part}"] = (128 + 64 * images / images.std()).clip(0, 255).astype(np.uint8)
            parts[f"y_{part}"] = rng.integers(10, size=count)
        np.savez(file, allow_pickle=False, **parts)
    return f'dataset = "{file}"'

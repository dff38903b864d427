#!/usr/bin/env python3
"""Builds pcsweep, times it beside its peers, and prints the table of docs/performance.md.

Needs Linux, two idle cores, and the Python that setup.sh installs.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import preparing
import sizing
import sweeping
import training
from harness import ROOT, Setup

SECTIONS = {
    section.__name__: section
    for section in (
        training.jpc,
        training.jax_loop,
        training.paper,
        training.networks,
        training.perceptron,
        training.products,
        training.whole_runs,
        training.variants,
        preparing.whitening,
        preparing.estimates,
        sweeping.commands,
        sizing.sizes,
        sweeping.scale,
        sweeping.driver,
        sweeping.efficiency,
        sweeping.halving,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jpc", type=Path, help="a checkout of JPC; else its rows are left out")
    parser.add_argument("--mnist", type=Path, help="MNIST's folder; else pcsweep downloads it")
    parser.add_argument("--jdk", type=Path, action="append", help="a JDK's home; may be repeated")
    parser.add_argument("--only", choices=SECTIONS, nargs="+", default=list(SECTIONS))
    options = parser.parse_args()
    default_jdk = (
        os.environ.get("JAVA_HOME") or Path(shutil.which("java") or "").resolve().parents[1]
    )

    build = ["mvn", "-B", "-q", "-Pbench", "-Dunchecked", "-Dmaven.test.skip", "package"]
    subprocess.run(build, cwd=ROOT, check=True, stdout=2)
    print("| Work | Measured | Target |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(os.environ.get("PCSWEEP_CACHE", Path.home() / ".cache/pcsweep"))
        setup = Setup(
            digits=(options.mnist or cache / "mnist").resolve(),
            jpc=options.jpc and options.jpc.resolve(),
            scratch=Path(scratch),
            jdks=options.jdk or [Path(default_jdk)],
        )
        if not options.mnist:
            setup.submit("sweep", ROOT / "conf/balanced.conf", "--dry-run")
        for name in options.only:
            for row in SECTIONS[name](setup):
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()

"""Starting and timing the processes that the benchmarks compare."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BENCH_JAR = ROOT / "bench/target/bench.jar"
CLASS_PATH = ":".join(
    str(ROOT / part)
    for part in (
        "bench/target/bench.jar",
        "bench/target/dependency/*",
        "jobs/target/pcsweep.jar",
        "jobs/target/spark/jars/*",
    )
)
ONE_CORE = ["taskset", "-c", "0"]

# A pinned BLAS kernel would handicap the peers.
ENVIRONMENT = {k: v for k, v in os.environ.items() if not k.startswith("OPENBLAS_")}

Row = tuple[str, str, str]
"""What was measured, the figure, and its target."""


@dataclass(frozen=True)
class Finished:
    out: str
    err: str
    seconds: float


@dataclass(frozen=True)
class Timing:
    """One run, as Timings.java reports it."""

    seconds: float
    epochs: list[float]
    rows: int
    steps: int
    accuracy: float
    bytes_per_step: float
    ready: float

    @property
    def rate(self) -> float:
        """Samples a second in the median epoch."""
        return self.rows / statistics.median(self.epochs)


@dataclass(frozen=True)
class Setup:
    digits: Path
    jpc: Path | None
    scratch: Path
    jdks: list[Path]

    @property
    def mnist(self) -> str:
        return f'dataset = "{self.digits}"'

    def run(self, *command: object, status: int = 0) -> Finished:
        started = time.perf_counter()
        done = subprocess.run(
            [str(word) for word in command],
            capture_output=True,
            text=True,
            cwd=self.scratch,
            env=ENVIRONMENT | {"PYTHONPATH": str(self.jpc or ""), "PYSPARK_PYTHON": sys.executable},
            check=False,
        )
        if done.returncode != status:
            sys.exit(f"{command} exited with {done.returncode}:\n{done.stderr}")
        return Finished(done.stdout, done.stderr, time.perf_counter() - started)

    def submit(self, *arguments: object, status: int = 0) -> Finished:
        return self.run(ROOT / "submit.sh", *arguments, status=status)

    def peer(self, script: str, *arguments: object) -> str:
        """What a script of bench/peers prints, on one core."""
        return self.run(*ONE_CORE, sys.executable, ROOT / "bench/peers" / script, *arguments).out

    def sweep(self, name: str, text: str, *spark: object) -> Finished:
        """Runs a sweep into results/NAME."""
        (self.scratch / f"{name}.conf").write_text(text)
        return self.submit(
            *spark, *(["--"] if spark else []), "sweep", f"{name}.conf", "--no-report"
        )

    def timings(self, text: str, jdk: Path, cores: Sequence[str] = ONE_CORE) -> list[Timing]:
        done = self.run(*cores, *java(jdk), "-Xmx2g", "pcsweep.bench.Timings", text)
        report = json.loads(done.out)
        return [Timing(**run, ready=report["ready"]) for run in report["runs"]]


def java(jdk: Path) -> list[object]:
    """With the options that submit.sh gives."""
    loops = ["-XX:+UseCountedLoopSafepoints", "-XX:LoopStripMiningIter=1000"]
    return [jdk / "bin/java", "--add-modules=jdk.incubator.vector", *loops, "-cp", CLASS_PATH]


def version(jdk: Path) -> str:
    release = (jdk / "release").read_text()
    return "JDK " + release.split('JAVA_VERSION="')[1].split('"')[0].split(".")[0]

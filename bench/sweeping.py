"""The commands and whole sweeps, through submit.sh."""

import json
import re
import shutil
import statistics
from collections.abc import Iterator
from pathlib import Path

import duckdb
from harness import BENCH_JAR, ROOT, Finished, Row, Setup

ROUNDS = 3


def commands(setup: Setup) -> Iterator[Row]:
    def median(*arguments: object, status: int = 0) -> float:
        runs = [setup.submit(*arguments, status=status) for _ in range(ROUNDS)]
        return statistics.median(run.seconds for run in runs)

    quickstart = ROOT / "conf/quickstart.conf"
    yield "`--help`", f"{median('--help'):.1f} s", "under 1.5 s"
    yield (
        "A bad sweep file",
        f"{median('sweep', quickstart, 'tau=0', status=2):.1f} s",
        ("under 1.5 s"),
    )
    yield (
        "`--dry-run` of the quick start",
        f"{median('sweep', quickstart, '--dry-run'):.1f} s",
        ("under 1.5 s"),
    )
    out = setup.scratch / "results/quickstart"
    starts = []
    for _ in range(ROUNDS):
        shutil.rmtree(out, ignore_errors=True)
        starts.append(setup.submit().seconds)
    yield "Quick start, report included", f"{statistics.median(starts):.1f} s", "12 s"

    spark = ["java", "-cp", ROOT / "jobs/target/spark/jars/*", *module_options()]
    bare = [*spark, "org.apache.spark.deploy.SparkSubmit", "--class", "pcsweep.bench.BareSpark"]
    one_file = max((out / "runs").iterdir())
    floor = statistics.median(setup.run(*bare, BENCH_JAR, one_file).seconds for _ in range(ROUNDS))
    plain = median("sql", out, "SELECT * FROM runs")
    work = f"`sql` on `runs`, times a bare Spark application ({floor:.1f} s)"
    yield work, f"{plain / floor:.2f} ({plain:.1f} s)", "3 s"
    for work, arguments, target in [
        ("`sql` on `summary`", ["sql", out, "SELECT * FROM summary"], ""),
        ("`sql` on `effects`", ["sql", out, "SELECT * FROM effects"], "1.3"),
        ("`report`", ["report", out], "1.5"),
        ("`report --figures`", ["report", out, "--figures", "figures"], ""),
    ]:
        seconds = median(*arguments)
        yield f"{work}, times `sql` on `runs`", f"{seconds / plain:.2f} ({seconds:.1f} s)", target

    run_id = query(out, "min(run_id)")[0]
    yield "`generate`, of stored samples", f"{median('generate', out, run_id):.1f} s", ""
    seconds = median("classify", out, run_id, setup.digits)
    yield "`classify` 10,000 digits, repeating a quick-start run", f"{seconds:.1f} s", ""


def scale(setup: Setup) -> Iterator[Row]:
    for count in (10_000, 100_000):
        name = f"toy{count}"
        text = (
            "preset = toy, epochs = 1, batch = 100, dt = 0.025, generate_taus = 30\n"
            f"grid.lambda_m = {{from = 0, to = 0.1, count = {count // 100}}}\n"
            "grid.seed = {from = 1, to = 100}"
        )
        log = setup.scratch / f"{name}.gc"
        spark = ["--driver-memory", "2g", "--driver-java-options", f"-Xlog:gc:file={log}"]
        first = setup.sweep(name, text, *spark)
        heap = max(int(size) for size in re.findall(r"->(\d+)M", log.read_text()))
        again = setup.sweep(name, text, *spark)
        out = setup.scratch / "results" / name
        report = setup.submit("--driver-memory", "2g", "--", "report", out)
        yield (
            f"{count:,} small `toy` runs in a 2 GB driver",
            (
                f"{training_seconds(first):.0f} s, {first.seconds:.0f} s in all; "
                f"{heap} MB of heap; {len(list(out.rglob('*.parquet')))} files; "
                f"again {again.seconds:.1f} s; `report` {report.seconds:.0f} s, "
                f"{(out / 'report.html').stat().st_size / 1e6:.1f} MB"
            ),
            "linear; a few hundred files; again in seconds; report under 60 s and 10 MB",
        )


def driver(setup: Setup) -> Iterator[Row]:
    count = 10_000
    text = f"model = hollow, dataset = toy, grid.seed = {{from = 1, to = {count}}}"
    done = setup.sweep("hollow", text, "--jars", BENCH_JAR, "--master", "local[16]")
    rate = count / training_seconds(done)
    yield "Runs of MNIST's size scheduled and stored, a task each", f"{rate:.0f} a second", ""


def efficiency(setup: Setup) -> Iterator[Row]:
    events = setup.scratch / "events"
    events.mkdir()
    log = {"enabled": "true", "dir": events, "compress": "false", "rolling.enabled": "false"}
    options = [word for k, v in log.items() for word in ("--conf", f"spark.eventLog.{k}={v}")]
    done = setup.sweep("busy", f"{setup.mnist}, grid.seed = {{from = 1, to = 6}}", *options)
    available = 2 * training_seconds(done)
    epochs = float(str(query(setup.scratch / "results/busy", "sum(train_seconds)")[0]))
    yield (
        "Share of two cores' time in 6 MNIST runs",
        (
            f"{task_seconds(events) / available:.0%} in runs, "
            f"{epochs / available:.0%} in their epochs"
        ),
        "95%",
    )

    one = setup.sweep("one", f"{setup.mnist}, epochs = 10")
    five = setup.sweep(
        "five", f"{setup.mnist}, epochs = 10, grid.lambda_x = [0, 0.001, 0.003, 0.01, 0.03]"
    )
    ratio = training_seconds(five) / training_seconds(one)
    yield "Five values of λx, times one", f"{ratio:.2f}", "at most 1.2"


def halving(setup: Setup) -> Iterator[Row]:
    grid = (
        f"{setup.mnist}, hidden = [128, 128], epochs = 27\n"
        "grid { lambda_m = [0.5, 2, 8], gamma = [10, 40, 160], whiten_floor = [0.01, 0.1, 1] }\n"
    )
    setup.sweep("full", grid)
    setup.sweep("halved", grid + "halving.objective = validation_accuracy")
    # A run that went on from another repeats its rows of epochs, with the very same times.
    measures = "max(validation_accuracy) FILTER (epoch = 27), sum(DISTINCT seconds), "
    measures += "count(DISTINCT seconds)"
    full, halved = (
        [float(str(value)) for value in query(setup.scratch / "results" / name, measures, "epochs")]
        for name in ("full", "halved")
    )
    yield (
        "Halving on 27 points, against the full grid",
        (
            f"{100 * (full[0] - halved[0]):.2f} points below its best, "
            f"in {halved[1] / full[1]:.0%} of its time and {halved[2] / full[2]:.0%} of its epochs"
        ),
        "0.2 points, 40%",
    )


def query(out: Path, columns: str, table: str = "runs") -> tuple[object, ...]:
    files = [str(out / table / "*.parquet")]
    return duckdb.execute(f"SELECT {columns} FROM read_parquet(?)", files).fetchall()[0]


def training_seconds(sweep: Finished) -> float:
    """From the first task to the last commit, as the sweep itself reports it."""
    units = {"s": 1, "min": 60}
    found = re.findall(r"^Ran .* in ([\d.]+) (s|min)\.$", sweep.err, re.MULTILINE)
    return sum(float(amount) * units[unit] for amount, unit in found)


def task_seconds(events: Path) -> float:
    lines = [json.loads(line) for log in events.glob("local*") for line in log.open()]
    tasks = [line["Task Metrics"] for line in lines if line["Event"] == "SparkListenerTaskEnd"]
    return float(sum(task["Executor Run Time"] for task in tasks)) / 1000


def module_options() -> list[str]:
    """What Spark's launcher would add."""
    packages = ["java.lang", "java.lang.invoke", "java.net", "java.nio", "java.util", "sun.nio.ch"]
    packages += ["sun.util.calendar", "jdk.internal.ref"]
    return [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in packages]

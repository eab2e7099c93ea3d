"""How well the saving of one #include is predicted, and what recording costs a compiler."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmark.measure import Command, print_heading, print_row, seconds
from benchmark.removals import COSTLY, FLAGS, REDUNDANT, Project, Removal

# Identical compiles differ by a percent or so, which would swamp the error of a smaller saving.
WORTHWHILE = 0.10


class Setup(NamedTuple):
    program: Path
    sources: Path
    compilers: Sequence[str]
    repeats: int
    verbose: bool


class Job(NamedTuple):
    command: Command
    directory: Path


class Truth(NamedTuple):
    cpu: float
    share: float


class Prediction(NamedTuple):
    share: float | None
    warnings: list[str]


class Result(NamedTuple):
    removal: Removal
    truth: Truth
    prediction: Prediction

    def predicted(self) -> float:
        """A line that has no figure counts as one that is said to save nothing."""
        return self.prediction.share or 0.0

    def error(self) -> float | None:
        if self.removal in REDUNDANT or self.truth.share < WORTHWHILE:
            return None
        return self.predicted() / self.truth.share - 1


def fetch(sources: Path, project: Project) -> Path:
    tree = sources / project.package
    if tree.is_dir():
        return tree
    if not shutil.which("apt-get"):
        raise SystemExit(f"There is no apt-get. Unpack Debian 12's {project.package} as {tree}")
    sources.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=sources) as download:
        command = ["apt-get", "source", "--only-source", project.package]
        done = subprocess.run(command, cwd=download, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(
                f"{done.stderr}Could not get the source of {project.package}. "
                "apt needs a deb-src entry for Debian 12, and then apt-get update."
            )
        (unpacked,) = (path for path in Path(download).iterdir() if path.is_dir())
        for name in project.empty_files:
            (unpacked / name).touch()
        unpacked.rename(tree)
    return tree


def find_compiler(name: str) -> tuple[str, str]:
    """Its absolute path, since compiles run in other directories, and its version."""
    path = shutil.which(name)
    if not path:
        raise SystemExit(f"There is no compiler {name}")
    banner = subprocess.check_output([path, "--version"], text=True)
    version = subprocess.check_output([path, "-dumpfullversion", "-dumpversion"], text=True)
    return os.path.abspath(path), f"{'clang' if 'clang' in banner else 'GCC'} {version.strip()}"


def compilation(compiler: str, removal: Removal, output: Path) -> Command:
    flags = f"{FLAGS} {removal.project.flags}".split()
    return [compiler, *flags, "-c", removal.source, "-o", output]


def recorded(setup: Setup, command: Command, output: Path) -> Command:
    return [setup.program, "record", "--no-open", "-o", output, "--", *command]


def together(*jobs: Job) -> list[float | None]:
    """Each job's CPU time, or None if it failed.

    They take turns on one CPU, so that the drift of a shared machine's speed falls on all alike.
    """
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(allowed)})
    quiet = subprocess.DEVNULL
    processes = [
        subprocess.Popen(job.command, cwd=job.directory, stdin=quiet, stdout=quiet, stderr=quiet)
        for job in jobs
    ]
    os.sched_setaffinity(0, allowed)
    times = []
    for process in processes:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        times.append(None if process.returncode else usage.ru_utime + usage.ru_stime)
    return times


def line_of(removal: Removal, tree: Path) -> int:
    pattern = re.compile(rb"\s*#\s*include\s*" + re.escape(removal.header.encode()))
    path = tree / removal.holder
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        if pattern.match(line):
            return number
    raise SystemExit(f"{path} does not include {removal.header}. Is it Debian 12's version?")


@contextmanager
def blanked(path: Path, number: int) -> Iterator[None]:
    original = path.read_bytes()
    lines = original.splitlines(keepends=True)
    lines[number - 1] = b"\n"
    path.write_bytes(b"".join(lines))
    try:
        yield
    finally:
        path.write_bytes(original)


def undefined_symbols(path: Path) -> set[str]:
    return set(subprocess.check_output(["nm", "--undefined-only", "-j", path], text=True).split())


def measure(setup: Setup, compiler: str, removal: Removal, scratch: Path) -> Truth | None:
    """None unless the unit compiles with and without the line, and would link as it did."""
    tree, copy = fetch(setup.sources, removal.project), scratch / removal.project.package
    if not copy.exists():
        shutil.copytree(tree, copy, symlinks=True)
    pairs = []
    with blanked(copy / removal.holder, line_of(removal, tree)):
        for _ in range(setup.repeats):
            whole, cut = together(
                Job(compilation(compiler, removal, scratch / "whole.o"), tree),
                Job(compilation(compiler, removal, scratch / "cut.o"), copy),
            )
            if whole is None or cut is None:
                return None
            if undefined_symbols(scratch / "cut.o") - undefined_symbols(scratch / "whole.o"):
                return None
            pairs.append(Truth(whole, 1 - cut / whole))
    return Truth._make(median(values) for values in zip(*pairs, strict=True))


def output_of(command: Command, directory: Path) -> str:
    done = subprocess.run(
        command, cwd=directory, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"{done.stderr}This failed in {directory}: {' '.join(map(str, command))}")
    return done.stdout


def predict(setup: Setup, compiler: str, removal: Removal, scratch: Path) -> Prediction:
    tree, recording = fetch(setup.sources, removal.project), scratch / "unit.rec"
    once = shlex.join(map(str, compilation(compiler, removal, scratch / "unit.o")))
    output_of(recorded(setup, ["sh", "-c", " && ".join([once] * setup.repeats)], recording), tree)

    def report(*options: str) -> Any:
        return json.loads(output_of([setup.program, *options, "--output", "json", recording], tree))

    includes, line = report("--group", "include"), line_of(removal, tree)
    savings = (
        row["saving"]
        for row in includes["rows"]
        if row["line"] == line and Path(os.path.normpath(row["file"])).match(removal.holder)
    )
    saving = next(savings, None)
    # Shares are compared, not seconds, since the machine's speed drifts between runs.
    share = None if saving is None else saving / report()["total"]
    return Prediction(share, includes["warnings"])


def percent(value: float | None, sign: str = "") -> str:
    return "" if value is None else f"{value:{sign}.1%}"


def print_summary(version: str, results: Sequence[Result], skipped: int) -> None:
    errors = [abs(error) for result in results if (error := result.error()) is not None]
    redundant = [result.predicted() for result in results if result.removal in REDUNDANT]
    print_row(
        version,
        str(len(errors)),
        percent(median(errors) if errors else None),
        percent(max(errors, default=None)),
        percent(max(redundant, default=None)),
        str(skipped),
        str(sum(bool(result.prediction.warnings) for result in results)),
        str(sum(result.prediction.share is None for result in results)),
    )


def print_cases(version: str, results: Sequence[Result], skipped: Sequence[Removal]) -> None:
    def names(removal: Removal) -> list[str]:
        return [f"{removal.project.package} {removal.source}", f"{removal.holder} {removal.header}"]

    print_heading(version, "Unit", "Line", "CPU", "Measured", "Predicted", "Error", "Notes")
    for result in results:
        removal, truth, prediction = result
        print_row(
            *names(removal),
            seconds(truth.cpu),
            percent(truth.share),
            percent(prediction.share) or "none",
            percent(result.error(), "+"),
            "; ".join((["redundant"] if removal in REDUNDANT else []) + prediction.warnings),
        )
    for removal in skipped:
        print_row(*names(removal), "", "", "", "", "skipped: does not compile or link")


def accuracy(setup: Setup) -> None:
    compilers = [find_compiler(name) for name in setup.compilers]
    columns = ["Cases", "Median error", "Worst", "Redundant", "Skipped", "Estimated", "No figure"]
    print_heading(f"Predicted savings of {WORTHWHILE:.0%} or more", "Compiler", *columns)
    tables = []
    with tempfile.TemporaryDirectory() as directory:
        scratch = Path(directory)
        for compiler, version in compilers:
            results, skipped = [], []
            for removal in COSTLY + REDUNDANT:
                if truth := measure(setup, compiler, removal, scratch):
                    prediction = predict(setup, compiler, removal, scratch)
                    results.append(Result(removal, truth, prediction))
                else:
                    skipped.append(removal)
            print_summary(version, results, len(skipped))
            tables.append((version, results, skipped))
    if setup.verbose:
        for table in tables:
            print_cases(*table)


def script_of(compiler: str, units: Sequence[Removal], setup: Setup, folder: Path) -> Command:
    """One build of all the units, each with its object in the folder."""
    folder.mkdir(exist_ok=True)
    steps = (
        f"cd {shlex.quote(str(fetch(setup.sources, unit.project)))} && "
        + shlex.join(map(str, compilation(compiler, unit, folder / f"{number}.o")))
        for number, unit in enumerate(units)
    )
    return ["sh", "-c", "\n".join([*steps, "true"])]


def plain_and_recorded(setup: Setup, compiler: str, scratch: Path) -> tuple[int, float, float]:
    """How many units compile, and the CPU time of each build with proftui's own included."""
    units = list({removal.source: removal for removal in COSTLY}.values())
    folders = scratch / "plain", scratch / "recorded"
    first, second = (script_of(compiler, units, setup, folder) for folder in folders)
    plain, traced = together(
        Job(first, scratch), Job(recorded(setup, second, scratch / "build.rec"), scratch)
    )
    objects = [{path.name: path.read_bytes() for path in folder.iterdir()} for folder in folders]
    if not plain or not traced or not objects[0]:
        raise SystemExit(f"{compiler} compiles none of the units")
    if objects[0] != objects[1]:
        raise SystemExit(f"Recording changed what {compiler} writes")
    return len(objects[0]), plain, traced


def overhead(setup: Setup) -> None:
    compilers = [find_compiler(name) for name in setup.compilers]
    print_heading("Recording a build", "Compiler", "Units", "Plain", "Recorded", "Cost")
    for compiler, version in compilers:
        with tempfile.TemporaryDirectory() as name:
            runs = [plain_and_recorded(setup, compiler, Path(name)) for _ in range(setup.repeats)]
        count, plain, traced = sorted(runs, key=lambda run: run[2] / run[1])[len(runs) // 2]
        cost = percent(traced / plain - 1, "+")
        print_row(version, str(count), seconds(plain), seconds(traced), cost)

"""How long inputs take to load, against a released version."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmark import workloads
from benchmark.loading import Setup
from benchmark.measure import (
    Command,
    cpu_ratio,
    print_heading,
    print_row,
    seconds,
    take_turns,
    typical,
)

# The differences that matter here are smaller than those between two runs.
RUNS_FACTOR = 3
TIMED = ("perf-script", "cpuprofile", "speedscope", "time-trace")


def build_release(setup: Setup) -> Path:
    source = setup.directory / f"release.{setup.release}"
    if not (source / "build/proftui").exists():
        source.mkdir(exist_ok=True)
        root = Path(__file__).resolve().parents[2]
        archive = subprocess.check_output(["git", "-C", root, "archive", setup.release])
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
        subprocess.run([source / "scripts/build"], check=True)
    return source / "build/proftui"


def inputs(setup: Setup) -> Iterator[tuple[str, Path | None, bool]]:
    """Each with its name, and whether it has times."""
    for kind in workloads.WRITERS:
        yield kind, workloads.generate(setup.directory, kind, 100), kind in TIMED
    yield "200 clang traces", workloads.build_directory(setup.directory, 200, 500), True
    for name, options in (("frames", workloads.FRAME_POINTERS), ("dwarf", workloads.UNWOUND)):
        yield f"perf.data, {name}", workloads.perf_recording(setup.directory, name, options), True


def compare(setup: Setup) -> None:
    released = setup._replace(program=build_release(setup))
    print_heading(
        f"Against {setup.release}", "Input", "Its CPU", "CPU now", "With a range", "Memory, each"
    )
    for name, profile, has_times in inputs(setup):
        if not profile:
            print_row(name, "perf cannot record here", "", "", "")
            continue
        commands: list[Command] = [released.report(profile), setup.report(profile)]
        if has_times:
            commands.append(setup.report("--time", "0,", profile))
        runs = take_turns(commands, RUNS_FACTOR * setup.runs)
        ratios = [f"{cpu_ratio(costs, runs[0]):.2f}x" for costs in runs[1:]] + [""]
        memory = ", ".join(f"{typical(costs).mebibytes:.0f}" for costs in runs)
        print_row(name, seconds(typical(runs[0]).cpu), *ratios[:2], f"{memory} MiB")

"""How long inputs take to load, against a released version."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmark import workloads
from benchmark.keys import Session
from benchmark.loading import Setup
from benchmark.measure import (
    cpu_ratio,
    print_heading,
    print_row,
    run_once,
    seconds,
    take_turns,
    typical,
)

# The differences that matter here are smaller than those between two runs.
RUNS_FACTOR = 3
UNTIMED = ("folded", "gprof", "callgrind", "pprof")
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
    """Those that the release reads, each with its name and whether it has times."""
    for kind in (kind for kind in workloads.WRITERS if kind in UNTIMED + TIMED):
        yield kind, workloads.generate(setup.directory, kind, 100), kind in TIMED
    yield "200 clang traces", workloads.build_directory(setup.directory, 200, 500), True
    for name, options in (("frames", workloads.FRAME_POINTERS), ("dwarf", workloads.UNWOUND)):
        yield f"perf.data, {name}", workloads.perf_recording(setup.directory, name, options), True


def interface_ratio(setup: Setup, released: Setup, profile: Path) -> float:
    """The interface keeps every time, which a report does only for a range."""
    return median(
        Session(setup.program, profile).close() / Session(released.program, profile).close()
        for _ in range(RUNS_FACTOR * setup.runs)
    )


def compare(setup: Setup) -> None:
    released = setup._replace(program=build_release(setup))
    columns = ("Its CPU", "Report", "Interface", "Its memory", "Memory", "With times")
    print_heading(f"Against {setup.release}", "Input", *columns)
    for name, profile, has_times in inputs(setup):
        if not profile:
            print_row(name, "perf cannot record here", *[""] * (len(columns) - 1))
            continue
        commands = [released.report(profile), setup.report(profile)]
        before, now = take_turns(commands, RUNS_FACTOR * setup.runs)
        timed = run_once(setup.report("--time", "0,", profile)) if has_times else None
        print_row(
            name,
            seconds(typical(before).cpu),
            f"{cpu_ratio(now, before):.2f}x",
            f"{interface_ratio(setup, released, profile):.2f}x" if timed else "",
            f"{typical(before).mebibytes:.0f} MiB",
            f"{typical(now).mebibytes:.0f} MiB",
            f"{timed.mebibytes:.0f} MiB" if timed else "",
        )

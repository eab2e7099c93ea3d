"""What proftui record costs a build, and how large a build it can take."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path
from statistics import mean, median, stdev

from benchmark import keys
from benchmark.loading import Setup
from benchmark.measure import (
    Command,
    cells,
    print_heading,
    print_row,
    run_once,
    seconds,
    take_turns,
    typical,
)

HERE = Path(__file__).resolve().parent
FEW, MANY = 5_000, 200_000


def recorded(setup: Setup, command: Command, name: str = "short.rec") -> Command:
    return [setup.program, "record", "-o", setup.directory / name, "--", *command]


def real_build(setup: Setup) -> Command:
    """Compiles the model of this project with CMake's makefiles, from clean."""
    tree = setup.directory / "self"
    shutil.rmtree(tree, ignore_errors=True)
    configure: Command = ["cmake", "-S", HERE.parent.parent, "-B", tree, "-DBUILD_TESTING=OFF"]
    subprocess.check_output([*configure, "-DCMAKE_BUILD_TYPE=RelWithDebInfo"])
    return ["make", "-C", tree, "-j2", "-B", "proftui_model"]


def build_once(setup: Setup, make: Command, is_recorded: bool) -> tuple[float, float]:
    """The wall time, and the CPU time of the build's own processes."""
    report = setup.directory / "build-cpu.txt"
    timed: Command = ["time", "--format=%U %S", f"--output={report}", *make]
    wall = run_once(recorded(setup, timed) if is_recorded else timed).wall
    return wall, sum(map(float, report.read_text().split()))


def print_change(name: str, pairs: list[tuple[float, float]], unit: str) -> None:
    changes = [traced / plain - 1 for plain, traced in pairs]
    error = 2 * stdev(changes) / len(changes) ** 0.5
    sides = [f"{mean(side):.3f}{unit}" for side in zip(*pairs, strict=True)]
    print_row(name, *sides, f"{mean(changes):+.1%} ± {error:.1%}")


def overhead(setup: Setup, spawner: Path) -> None:
    print_heading("Recording", "Build", "Plain", "Recorded", "Cost")
    spawn: Command = [spawner, str(FEW)]
    plain, traced = take_turns([spawn, recorded(setup, spawn)], setup.runs)
    each = median(b.cpu - a.cpu for a, b in zip(plain, traced, strict=True)) / FEW
    sides = [seconds(typical(side).cpu) for side in (plain, traced)]
    print_row(f"{FEW:,} empty processes, CPU", *sides, f"{each * 1000:.2f} ms each")
    make = real_build(setup)
    rounds = []
    for turn in range(6 * setup.runs):
        order = (False, True) if turn % 2 else (True, False)
        results = {is_recorded: build_once(setup, make, is_recorded) for is_recorded in order}
        rounds.append((results[False], results[True]))
    print_change("make -j2, wall", [(a[0], b[0]) for a, b in rounds], " s")
    # The machine's speed drifts by more than the cost, and the build's own CPU time drifts with it.
    print_change("the same, over its CPU time", [(a[0] / a[1], b[0] / b[1]) for a, b in rounds], "")


def scale(setup: Setup, spawner: Path) -> None:
    print_heading(f"{MANY:,} processes", "Step", "Wall", "CPU", "Memory")
    path = setup.directory / "many.rec"
    cost = run_once(recorded(setup, [spawner, str(MANY)], path.name))
    print_row(f"record ({path.stat().st_size / 1e6:.0f} MB)", *cells(cost))
    count: Command = [setup.program, "--output", "json", "--group", "program", path]
    rows = json.loads(subprocess.run(count, check=True, capture_output=True).stdout)["rows"]
    if rows[0]["calls"] != MANY:
        raise SystemExit(f"{path.name} has {rows[0]['calls']} compilers, not {MANY}")
    (costs,) = take_turns([setup.report("--view", "timeline", path)], setup.runs)
    print_row("print the timeline", *cells(typical(costs)))
    starts, zooms = [], []
    for _ in range(setup.runs):
        session = keys.Session(setup.program, path)
        starts.append(session.first_screen)
        session.press("]")  # from the findings to the timeline
        ((elapsed, sent),) = session.press("z")
        session.close()
        if not sent:
            raise SystemExit("The zoom key changed nothing on the screen")
        zooms.append(elapsed)
    print_row("first screen", seconds(median(starts)), "", "")
    print_row("zoom", seconds(median(zooms)), "", "")


def recorder(setup: Setup) -> None:
    spawner = setup.directory / "many_processes"
    source = HERE / "many_processes.c"
    subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", "-o", spawner, source], check=True)
    overhead(setup, spawner)
    scale(setup, spawner)

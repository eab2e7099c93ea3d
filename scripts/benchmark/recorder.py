"""What proftui record costs a build, and how large a build it can take."""

from __future__ import annotations

import json
import shutil
import subprocess
from pathlib import Path
from statistics import median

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


def overhead(setup: Setup, spawner: Path) -> None:
    print_heading("Recording", "Build", "Plain", "Recorded", "Cost")
    spawn: Command = [spawner, str(FEW)]
    pairs = list(zip(*take_turns([spawn, recorded(setup, spawn)], setup.runs), strict=True))
    each = median(traced.cpu - plain.cpu for plain, traced in pairs) / FEW
    sides = [f"{median(pair[side].cpu for pair in pairs):.2f} s CPU" for side in (0, 1)]
    print_row(f"{FEW:,} empty processes", *sides, f"{each * 1000:.2f} ms each")
    make = real_build(setup)
    pairs = list(zip(*take_turns([make, recorded(setup, make)], 3 * setup.runs), strict=True))
    ratio = median(traced.wall / plain.wall for plain, traced in pairs)
    sides = [f"{median(pair[side].wall for pair in pairs):.2f} s wall" for side in (0, 1)]
    print_row("proftui's model, make -j2", *sides, f"{ratio - 1:+.1%}")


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
    print_row("print the timeline", *cells(sorted(costs)[len(costs) // 2]))
    starts, zooms = [], []
    for _ in range(setup.runs):
        session = keys.Session(setup.program, path)
        starts.append(session.first_screen)
        zooms.append(session.press("z")[0][0])
        session.close()
    print_row("first screen", seconds(median(starts)), "", "")
    print_row("zoom", seconds(median(zooms)), "", "")


def recorder(setup: Setup) -> None:
    spawner = setup.directory / "many_processes"
    source = HERE / "many_processes.c"
    subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", "-o", spawner, source], check=True)
    overhead(setup, spawner)
    scale(setup, spawner)

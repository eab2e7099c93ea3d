"""How long inputs take to load, against md5sum and against other tools."""

from __future__ import annotations

import csv
import gzip
import json
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from benchmark import workloads
from benchmark.measure import (
    Command,
    cells,
    print_heading,
    print_row,
    run_once,
    seconds,
    side_by_side,
)


class Setup(NamedTuple):
    program: Path
    directory: Path
    runs: int
    release: str  # a git revision

    def report(self, *arguments: str | Path) -> Command:
        return [self.program, "--stdio", "--top", "20", *arguments]


def check_answers(setup: Setup, profile: Path) -> None:
    has_jitter = profile.name.startswith(("cpuprofile", "devtools"))
    metric = ["--metric", "samples"] if has_jitter else []
    command: Command = [setup.program, "--output", "json", "--top", "100", *metric, profile]
    rows = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["rows"]
    found = {row["name"]: row for row in rows}
    with workloads.truth_path(profile).open(encoding="utf-8") as table:
        for truth in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE):
            name = truth.pop("function")
            for field, wanted in truth.items():
                got = found.get(name, {}).get(field)
                if wanted and (got is None or abs(got - float(wanted)) > 0.011):
                    raise SystemExit(f"{profile.name}: {name} has {field} {got}, not {wanted}")


def uncompressed(profile: Path) -> Path:
    if not profile.name.startswith("pprof"):
        return profile
    plain = profile.with_name(profile.name + ".pb")
    if not plain.exists():
        plain.write_bytes(gzip.decompress(profile.read_bytes()))
    return plain


def formats(setup: Setup) -> None:
    print_heading("100 MB", "Format", "Wall", "CPU", "Memory", "CPU / md5sum", "CPU / 10 MB's")
    for kind in workloads.WRITERS:
        small, large = (workloads.generate(setup.directory, kind, size) for size in (10, 100))
        check_answers(setup, large)
        commands: list[Command] = [
            setup.report(large),
            ["md5sum", uncompressed(large)],
            setup.report(small),
        ]
        ours, yardstick, tenth = side_by_side(commands, setup.runs)
        ratios = [f"{ours.cpu / other.cpu:.1f}x" for other in (yardstick, tenth)]
        print_row(kind, *cells(ours), *ratios)


def cores(setup: Setup) -> None:
    print_heading("Cores", "100 MB", "Wall, 1 job", "Wall, 2 jobs", "Speed-up")
    for kind in ("folded", "perf-script"):
        profile = workloads.generate(setup.directory, kind, 100)
        commands = [setup.report("--jobs", jobs, profile) for jobs in "12"]
        whole = [[setup.program, "--output", "json", "--jobs", jobs, profile] for jobs in "12"]
        if len({subprocess.check_output(list(map(str, command))) for command in whole}) != 1:
            raise SystemExit(f"{kind}: the output depends on the number of jobs")
        one, two = side_by_side(commands, setup.runs)
        print_row(kind, f"{one.wall:.3f} s", f"{two.wall:.3f} s", f"{one.wall / two.wall:.2f}x")


def gigabytes(setup: Setup) -> None:
    print_heading("1 GB", "Input", "Wall", "CPU", "Memory", "CPU / md5sum")
    script = workloads.generate(setup.directory, "perf-script", 100)
    feeder: Command = ["cat", *[script] * 10]
    ours, yardstick = run_once(setup.report(), feeder), run_once(["md5sum"], feeder)
    print_row("perf script, through a pipe", *cells(ours), f"{ours.cpu / yardstick.cpu:.1f}x")
    build = workloads.build_directory(setup.directory, 2000, 500)
    commands: list[Command] = [setup.report(build), ["md5sum", *sorted(build.iterdir())]]
    ours, yardstick = side_by_side(commands, min(setup.runs, 3))
    print_row("2,000 clang traces", *cells(ours), f"{ours.cpu / yardstick.cpu:.1f}x")


def peers(setup: Setup) -> None:
    """On 10 MB, and once, since these tools take minutes over 100 MB."""
    print_heading("Peers, 10 MB", "Tool", "Wall", "CPU", "Memory", "proftui's CPU")
    slowest = (
        "SELECT name, file, line, sum(exclusive_time) FROM calls "
        "JOIN routines ON routines.id = routine_id GROUP BY routine_id ORDER BY 4 DESC LIMIT 20"
    )
    top_rows = "import pstats, sys; pstats.Stats(sys.argv[1]).sort_stats('tottime').print_stats(20)"
    tools = [
        ("callgrind", "callgrind_annotate", ["callgrind_annotate"]),
        ("pprof", "pprof", ["pprof", "-top", "-nodecount=20"]),
        ("pprof", "go tool pprof", ["go", "tool", "pprof", "-top", "-nodecount=20"]),
        ("gprof", "gprof2dot", ["gprof2dot", "-f", "prof"]),
        ("moarvm-sql", "sqlite3", ["sqlite3", ":memory:", slowest, "-init"]),
        ("pstats-binary", "pstats", ["python3", "-c", top_rows]),
        ("jfr", "jfr print", ["jfr", "print", "--stack-depth", "1"]),
        ("massif", "ms_print", ["ms_print"]),
    ]
    for kind, name, tool in tools:
        if not shutil.which(tool[0]):
            print_row(name, "not installed", "", "", "")
            continue
        profile = workloads.generate(setup.directory, kind, 10)
        (ours,) = side_by_side([setup.report(profile)], setup.runs)
        print_row(name, *cells(run_once([*tool, profile])), seconds(ours.cpu))


def recording(setup: Setup) -> None:
    print_heading("perf.data with deep stacks", "Tool", "Wall", "CPU", "Memory")
    data = workloads.perf_recording(setup.directory, "deep", workloads.FRAME_POINTERS)
    if not data:
        print_row("perf cannot record here", "", "", "")
        return
    theirs: Command = ["perf", "report", "--stdio", "--no-children", "-g", "none", "-i", data]
    costs = side_by_side([setup.report(data), theirs], setup.runs)
    print_row(f"proftui, full call graphs ({data.stat().st_size / 1e6:.0f} MB)", *cells(costs[0]))
    print_row("perf report --no-children -g none", *cells(costs[1]))

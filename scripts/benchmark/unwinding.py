"""Recordings with DWARF call graphs: their stacks against perf's, and what they cost to read."""

from __future__ import annotations

import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from benchmark import workloads
from benchmark.loading import Setup
from benchmark.measure import Command, print_heading, print_row, seconds, side_by_side

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"
# perf does not split unnamed code, and namesakes are spelled with their place.
DETAIL = re.compile(r" 0x[0-9a-f]+(?=\))| \[/[^\]]*\]")


def run(command: Command, feed: bytes | None = None) -> bytes:
    return subprocess.run(command, input=feed, check=True, capture_output=True).stdout


def record(data: Path, command: Command) -> bool:
    """At random addresses, perf takes a parent's C library for that of the program that it ran."""
    data.unlink(missing_ok=True)
    perf: Command = ["perf", "record", "-q", "-e", "cpu-clock", *workloads.UNWOUND, "-o", data]
    done = subprocess.run(["setarch", "-R", *perf, *command], check=False, capture_output=True)
    return not done.returncode


def stacks(setup: Setup, profile: str | Path, feed: bytes | None = None) -> Counter[str]:
    costs: Counter[str] = Counter()
    for line in run([setup.program, "--output", "folded", profile], feed).decode().splitlines():
        if not line.startswith("#"):
            stack, cost = line.rsplit(" ", 1)
            costs[DETAIL.sub("", stack)] += int(cost)
    return costs


def measure(setup: Setup, name: str, data: Path) -> None:
    script: Command = ["perf", "script", "--no-inline", "--max-stack", "2000", "-i", data]
    printed = run(script)
    ours, theirs = stacks(setup, data), stacks(setup, "-", printed)
    equal = (ours & theirs).total() / theirs.total()
    reports = [setup.report(data, option) for option in ("--no-inline", "--group=line", "--inline")]
    costs = side_by_side([script, *reports], setup.runs)
    samples = printed.count(b"cpu-clock")
    print_row(name, f"{samples:,}", f"{equal:.1%}", *(seconds(cost.cpu) for cost in costs))


def unwinding(setup: Setup) -> None:
    columns = ["Samples", "Equal stacks", "perf script", "proftui", "By line", "Inlined"]
    print_heading("DWARF call graphs, CPU", "Program", *columns)
    words = setup.directory / "words"
    run(["g++", "-O2", "-g", "-pthread", "-o", words, EXAMPLES / "words.cpp"])
    unit = ["-c", "-o", setup.directory / "unit.o", EXAMPLES / "slow-build/search.cpp"]
    commands: dict[str, Command] = {"words.cpp": [words], "g++": ["g++", "-O2", *map(str, unit)]}
    for name, command in commands.items():
        data = setup.directory / "unwound.data"
        if shutil.which("perf") and record(data, command):
            measure(setup, name, data)
        else:
            print_row("perf cannot record here", *[""] * len(columns))

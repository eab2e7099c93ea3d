"""Runs commands and reports the medians of what they cost."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

Command = Sequence[str | Path]


class Cost(NamedTuple):
    wall: float
    cpu: float
    mebibytes: float


def run_once(command: Command, feeder: Command | None = None) -> Cost:
    """With a feeder, its output is the command's input, and its cost is not counted."""
    source = subprocess.Popen(feeder, stdout=subprocess.PIPE) if feeder else None
    # A child of this large process would start with its peak memory, so time(1) stands between.
    with tempfile.NamedTemporaryFile("r") as peak:
        start = time.perf_counter()
        process = subprocess.Popen(
            ["time", "--format=%M", f"--output={peak.name}", *command],
            stdin=source.stdout if source else subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if source:
            source.communicate()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        return Cost(wall, usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024)


def take_turns(commands: Sequence[Command], runs: int) -> list[Sequence[Cost]]:
    """Each command's runs. They take turns, so that a busy moment falls on all of them."""
    rounds = [[run_once(command) for command in commands] for _ in range(runs)]
    return list(zip(*rounds, strict=True))


def typical(costs: Sequence[Cost]) -> Cost:
    return Cost._make(median(values) for values in zip(*costs, strict=True))


def side_by_side(commands: Sequence[Command], runs: int) -> list[Cost]:
    return [typical(costs) for costs in take_turns(commands, runs)]


def cpu_ratio(costs: Sequence[Cost], yardstick: Sequence[Cost]) -> float:
    """Each run is held against its neighbour, since a shared machine's speed drifts."""
    return median(cost.cpu / other.cpu for cost, other in zip(costs, yardstick, strict=True))


def print_heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    print_row(*columns)
    print("|---" + "|--:" * (len(columns) - 1) + "|")


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def seconds(value: float) -> str:
    return f"{value:.2f} s"


def cells(cost: Cost) -> list[str]:
    return [seconds(cost.wall), seconds(cost.cpu), f"{cost.mebibytes:.0f} MiB"]

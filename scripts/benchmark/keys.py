"""How soon the interface answers, and how much it sends, on a real pseudo-terminal."""

from __future__ import annotations

import fcntl
import os
import pty
import select
import struct
import termios
import time
from pathlib import Path
from statistics import mean, median

from benchmark import workloads
from benchmark.loading import Setup
from benchmark.measure import print_heading, print_row

COLUMNS, ROWS = 120, 40
KEYS = {"Down": "\x1bOB", "Right": "\x1bOC", "Left": "\x1bOD", "PgDn": "\x1b[6~", "Enter": "\r"}
KEYS |= {"Home": "\x1bOH", "Tab": "\t", "Backspace": "\x7f"}

# What is measured, the keys that lead up to it, the keys that are timed, and those that undo it.
STEPS = [
    ("move", "", "Down " * 20, "Home"),
    ("page", "", "PgDn " * 10, "Home"),
    ("expand a caller", "Tab", "Right Left " * 3, "Backspace"),
    ("filter keystroke", "/", "m e t h o d 1 2 3", "Enter / Enter"),
    ("sort", "s", "t", "s s"),
    ("sort by name", "s", "n", "s s"),
    ("change view", "", "2 4 1", ""),
    ("first open Locations", "", "3", "1"),
    ("move and expand in the tree", "2 Home", "Down Right " * 5, "1"),
    ("focus", "Home Down", "f", "u"),
    ("hide", "Home Down", "X", "u"),
    ("regroup", "g", "c", "u"),
]


class Session:
    def __init__(self, program: Path, profile: Path) -> None:
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
            os.write(1, b"!")  # forking this process is no part of the program's time
            os.execve(program, (program, profile), {"TERM": "xterm-256color", "LANG": "C.UTF-8"})
        os.read(self.terminal, 1)
        self.first_screen, _ = self.settle(time.perf_counter(), b"quit")

    def is_asleep(self) -> bool:
        return Path(f"/proc/{self.pid}/stat").read_text().rpartition(") ")[2].startswith("S")

    def settle(self, start: float, awaited: bytes = b"") -> tuple[float, int]:
        """Returns the seconds until the last byte of the answer, and its length."""
        answer, last = b"", start
        while True:
            if select.select([self.terminal], [], [], 0.02)[0]:
                answer += os.read(self.terminal, 1 << 16)
                last = time.perf_counter()
            elif awaited in answer and self.is_asleep():
                return last - start, len(answer)

    def press(self, names: str) -> list[tuple[float, int]]:
        answers = []
        for name in names.split():
            start = time.perf_counter()
            os.write(self.terminal, KEYS.get(name, name).encode())
            answers.append(self.settle(start))
            time.sleep(0.12)
        return answers

    def close(self) -> float:
        """Returns the CPU time of the whole session."""
        os.write(self.terminal, b"q")
        _, _, usage = os.wait4(self.pid, 0)
        os.close(self.terminal)
        return float(usage.ru_utime + usage.ru_stime)


def milliseconds(value: float) -> str:
    return f"{value * 1000:.1f} ms"


def latency(setup: Setup) -> None:
    title = f"Keys, with {workloads.FUNCTIONS:,} functions and {workloads.NODES:,} nodes"
    print_heading(title, "Action", "Median", "Slowest")
    times: dict[str, list[list[float]]] = {step[0]: [] for step in STEPS}
    for _ in range(min(setup.runs, 3)):
        session = Session(setup.program, workloads.large_tree(setup.directory))
        for name, before, timed, after in STEPS:
            session.press(before)
            times[name].append([elapsed for elapsed, _ in session.press(timed)])
            session.press(after)
        session.close()
    for name, sessions in times.items():
        by_key = [median(key) for key in zip(*sessions, strict=True)]
        print_row(name, milliseconds(median(by_key)), milliseconds(max(by_key)))


def small_reports(setup: Setup) -> None:
    title = f"A 150 kB report at {COLUMNS}x{ROWS}"
    print_heading(title, "Format", "First screen", "Bytes for a Down key", "The most")
    for kind in ("gprof", "folded"):
        profile = workloads.generate(setup.directory, kind, 0.15)
        starts = []
        for run in range(setup.runs):
            session = Session(setup.program, profile)
            starts.append(session.first_screen)
            if run == 0:
                sent = [length for _, length in session.press("Down " * 70)]
            session.close()
        size = f"{kind}, {profile.stat().st_size / 1000:.0f} kB"
        print_row(size, milliseconds(median(starts)), f"{mean(sent):.0f}", str(max(sent)))

"""The benchmark's inputs. They are seeded, and kept from one run to the next."""

from __future__ import annotations

import gc
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import BinaryIO

from benchmark import arc_formats, heap_formats, jfr_format, runtime_formats, stack_formats
from benchmark.program import Truth

WRITERS: dict[str, Callable[[BinaryIO, Random, int], Truth]] = {
    "folded": stack_formats.write_folded,
    "perf-script": stack_formats.write_perf_script,
    "gprof": arc_formats.write_gprof,
    "callgrind": arc_formats.write_callgrind,
    "pprof": stack_formats.write_pprof,
    "cpuprofile": stack_formats.write_cpuprofile,
    "speedscope": stack_formats.write_speedscope,
    "time-trace": stack_formats.write_time_trace,
    "moarvm-sql": runtime_formats.write_moarvm_sql,
    "moarvm-json": runtime_formats.write_moarvm_json,
    "pstats-binary": arc_formats.write_pstats,
    "jfr": jfr_format.write_jfr,
    "stack-counts": stack_formats.write_stack_counts,
    "devtools": runtime_formats.write_devtools,
    "firefox": runtime_formats.write_firefox,
    "heapprofile": heap_formats.write_heapprofile,
    "massif": heap_formats.write_massif,
}
FRAME_POINTERS = ["-F", "20000", "-g"]
UNWOUND = ["-F", "1000", "--call-graph", "dwarf"]
FUNCTIONS, NODES = 100_000, 1_000_000


def truth_path(profile: Path) -> Path:
    return profile.with_name(profile.name + ".truth.tsv")


def generate(directory: Path, kind: str, megabytes: float) -> Path:
    """A profile of about that size (for pprof, before gzip), with its truth beside it."""
    ending = ".jfr" if kind == "jfr" else ""  # the JDK's tool insists on it
    path = directory / f"{kind}.{megabytes:g}{ending}"
    if not truth_path(path).exists():
        gc.disable()  # millions of small objects and no cycles: collecting only costs time
        with path.open("wb", buffering=1 << 20) as out:
            truth = WRITERS[kind](out, Random(1), int(megabytes * 1e6))
        gc.enable()
        truth_path(path).write_text(truth.render(), encoding="utf-8")
    return path


def build_directory(directory: Path, units: int, kilobytes: int) -> Path:
    """Copies of 20 different traces, as units that share their headers and templates do."""
    path = directory / f"build.{units}"
    if not (path / f"unit{units - 1}.cpp.json").exists():
        path.mkdir(exist_ok=True)
        for unit in range(units):
            trace = path / f"unit{unit}.cpp.json"
            if unit < 20:
                with trace.open("wb") as out:
                    stack_formats.write_time_trace(out, Random(unit), kilobytes * 1000)
            else:
                shutil.copyfile(path / f"unit{unit % 20}.cpp.json", trace)
    return path


def perf_recording(directory: Path, name: str, options: list[str]) -> Path | None:
    """Of deep_stacks.c, made afresh. None if perf cannot record here."""
    program, data = directory / "deep", directory / f"{name}.data"
    source = Path(__file__).with_name("deep_stacks.c")
    subprocess.run(["cc", "-O0", "-g", "-o", str(program), str(source)], check=True)
    data.unlink(missing_ok=True)
    record = ["perf", "record", "-q", "-e", "cpu-clock", *options, "-o", str(data), str(program)]
    if not shutil.which("perf") or subprocess.run(record, check=False).returncode:
        return None
    return data


def large_tree(directory: Path) -> Path:
    """Folded stacks with exactly FUNCTIONS functions and NODES nodes in their tree."""
    path = directory / "large-tree.folded"
    if path.exists():
        return path
    rng = Random(1)
    names = [
        f"space{f % 97}::Class{f % 4999}::method{f}"
        f"(src/dir{f % 2003 % 53}/file{f % 2003}.cc:{1 + f % 900})"
        for f in range(FUNCTIONS)
    ]
    stacks, seen = [names[0]], set()
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8") as out:
        while len(stacks) < NODES:
            parent = int(len(stacks) * rng.random() ** 3)
            skewed = int(FUNCTIONS * rng.random() ** 2)
            function = len(stacks) if len(stacks) < FUNCTIONS else skewed
            if (parent, function) not in seen:
                seen.add((parent, function))
                stacks.append(f"{stacks[parent]};{names[function]}")
                out.write(f"{stacks[-1]} {1 + int(1000 * rng.random() ** 8)}\n")
    return partial.rename(path)

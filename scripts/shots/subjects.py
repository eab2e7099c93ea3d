"""The real programs that the screenshots show, built and profiled on the spot.

Profiles hold absolute paths, so each has a fixed place, which keeps the checkout's own out of them.
"""

import shlex
import shutil
import subprocess
from pathlib import Path

from benchmark.accuracy import fetch
from benchmark.removals import LEVELDB

ROOT = Path(__file__).resolve().parent.parent.parent
LEVELDB_TREE = Path("/tmp/leveldb")
LEVELDB_BUILD = LEVELDB_TREE / "build"
LEVELDB_RUN = Path("/tmp/leveldb-run")
OWN_RUN = Path("/tmp/proftui")
WORDS_RUN = Path("/tmp/words")

LIBRARY_ALONE = "-DLEVELDB_BUILD_TESTS=OFF -DLEVELDB_BUILD_BENCHMARKS=OFF"
PERF_RECORD = "perf record -q -e cpu-clock:u --call-graph dwarf -o perf.data"


def run(directory: Path, *commands: str) -> None:
    for command in commands:
        subprocess.run(shlex.split(command), cwd=directory, check=True, stdout=subprocess.DEVNULL)


def copy_leveldb(tree: Path) -> None:
    shutil.rmtree(tree, ignore_errors=True)
    shutil.copytree(fetch(ROOT / "build/bench/sources", LEVELDB), tree)


def configure_leveldb() -> None:
    """The animation builds it, and leaves the recordings that the pictures of builds show."""
    copy_leveldb(LEVELDB_TREE)
    run(LEVELDB_TREE, f"cmake -B build -DCMAKE_BUILD_TYPE=Debug {LIBRARY_ALONE}")


def profile_leveldb() -> None:
    copy_leveldb(LEVELDB_RUN)
    shutil.copy(Path(__file__).with_name("fill_and_read.cpp"), LEVELDB_RUN)
    run(
        LEVELDB_RUN,
        f"cmake -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo -DHAVE_SNAPPY=0 {LIBRARY_ALONE}",
        "make -C build -j2 leveldb",
        "g++ -O2 -g -Iinclude fill_and_read.cpp build/libleveldb.a -pthread -o fill_and_read",
        f"{PERF_RECORD} -F 999 ./fill_and_read",
    )


def profile_proftui() -> None:
    """As it unwinds the stacks of LevelDB's profile."""
    shutil.rmtree(OWN_RUN, ignore_errors=True)
    shutil.copytree(ROOT, OWN_RUN, ignore=lambda at, _: [".git", "build"] * (Path(at) == ROOT))
    inputs = f"{LEVELDB_RUN}/perf.data " * 5
    run(
        OWN_RUN,
        "cmake -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo -DBUILD_TESTING=OFF",
        "make -C build -j2 proftui",
        f"{PERF_RECORD} -F 4999 build/proftui --stdio {inputs}",
    )


def profile_words() -> None:
    WORDS_RUN.mkdir(exist_ok=True)
    shutil.copy(ROOT / "docs/examples/words.cpp", WORDS_RUN)
    run(WORDS_RUN, "g++ -O2 -g -pthread -o words words.cpp", f"{PERF_RECORD} -F 999 ./words")


# In the order in which they need each other.
PROFILERS = {LEVELDB_RUN: profile_leveldb, OWN_RUN: profile_proftui, WORDS_RUN: profile_words}

"""An imaginary program, its call tree, and the right answers for a profile of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import BinaryIO

MIN_DEPTH, MAX_DEPTH = 5, 120
MIN_NAME, MAX_NAME = 20, 280  # a parameter list adds up to 20 more
TREE_FUNCTIONS = 50_000
TRUTH_ROWS = 20
PERIOD_NS = 250_000

ENTRY_POINTS = ["_start", "__libc_start_main", "main"]
MODULES = [
    "/opt/acme/bin/server",
    "/opt/acme/lib/libengine.so",
    "/usr/lib/x86_64-linux-gnu/libstdc++.so.6.0.30",
    "[kernel.kallsyms]",
]
SERVER, ENGINE, LIBRARY, KERNEL = range(4)
MODULE_BASES = [0x55D0C0000000, 0x7F3A10000000, 0x7F3A50000000, 0xFFFFFFFF81000000]
FUNCTION_BYTES = 0x400
SPACES = [
    "acme",
    "net",
    "storage",
    "query",
    "codec",
    "sched",
    "rpc",
    "index",
    "planner",
    "cache",
    "detail",
    "util",
]
NOUNS = [
    "Buffer",
    "Table",
    "Node",
    "Stream",
    "Block",
    "Cursor",
    "Segment",
    "Batch",
    "Column",
    "Token",
    "Arena",
    "Queue",
    "Frame",
    "Channel",
    "Schema",
    "Filter",
    "Page",
    "Range",
    "Shard",
    "Task",
    "Graph",
    "Record",
    "Key",
    "Value",
]
ROLES = [
    "Reader",
    "Writer",
    "Builder",
    "Visitor",
    "Manager",
    "Pool",
    "Map",
    "Iterator",
    "Parser",
    "Impl",
    "Cache",
]
VERBS = [
    "get",
    "find",
    "insert",
    "erase",
    "visit",
    "parse",
    "flush",
    "merge",
    "resolve",
    "encode",
    "decode",
    "update",
    "lookup",
    "compute",
    "dispatch",
    "emit",
    "scan",
    "reserve",
    "compare",
    "apply",
]
SCALARS = ["int", "unsigned long", "char const*", "double", "bool", "std::string"]
PARAMETERS = ["()", "() const", "(int)", "(char const*, long)", "(void*, bool)"]


@dataclass
class Truth:
    """Exact costs per function; total is None for formats without stacks."""

    names: Sequence[str]
    own: Sequence[int]
    total: Sequence[int] | None = None

    def render(self) -> str:
        columns = [self.own] if self.total is None else [self.own, self.total]
        rows = [["function", "self_pct", "total_pct"][: 1 + len(columns)]]
        whole = sum(self.own)
        for f in sorted(range(len(self.own)), key=lambda f: -self.own[f])[:TRUTH_ROWS]:
            rows.append([self.names[f], *(f"{100 * c[f] / whole:.4f}" for c in columns)])
        return "".join("\t".join(row) + "\n" for row in rows)


def zipf_weights(count: int, top: int) -> list[int]:
    """Descending whole weights, from about `top` down to no less than 1."""
    return [1 + int(top * (20 / (rank + 20)) ** 0.95) for rank in range(count)]


class Program:
    """A random call graph over functions 0..size-1, all reachable from 0.

    Calls lead to higher numbers, except in recursion: a function may call
    itself, or function f + 1 may call back its only caller f.
    """

    def __init__(self, rng: Random, size: int) -> None:
        self.size = size
        self.first_library = size - size // 25
        self.first_kernel = size - size // 100
        self.modules = [self._module(f) for f in range(size)]
        self.names = self._make_names(rng)
        self.cycle_heads = set(range(50, self.first_library - 1, 97))
        self.callees = self._make_calls(rng)

    def _module(self, f: int) -> int:
        if f >= self.first_library:
            return KERNEL if f >= self.first_kernel else LIBRARY
        return ENGINE if f % 7 > 3 else SERVER

    def _make_names(self, rng: Random) -> list[str]:
        classes = [noun + role for noun in NOUNS for role in ROLES]
        methods = [verb + noun for verb in VERBS for noun in NOUNS] + ["operator()"] * 9
        scopes = [f"{a}::{b}" for a in SPACES[:6] for b in SPACES[6:]]
        scopes += ["(anonymous namespace)"]
        types = SCALARS * 20 + [f"{rng.choice(SPACES)}::{c}" for c in classes]
        for inner in rng.choices(types, k=60):
            types.append(f"std::vector<{inner}, std::allocator<{inner}> >")
        templates = [
            "<" + ", ".join(rng.choices(types, k=count)) + " >" if count else ""
            for count in rng.choices([0, 0, 0, 1, 1, 2, 2, 3, 4, 6, 9], k=4000)
        ]
        names = dict.fromkeys(ENTRY_POINTS)
        while len(names) < self.size:
            module = self.modules[len(names)]
            if module == KERNEL:
                words = [rng.choice(pool) for pool in (SPACES, VERBS, NOUNS, ROLES)]
                name = "_".join(words).lower()
            else:
                scope = "std::__detail" if module == LIBRARY else rng.choice(scopes)
                owner = rng.choice(classes) + rng.choice(templates)
                name = f"{scope}::{owner}::{rng.choice(methods)}"
            if MIN_NAME <= len(name) <= MAX_NAME:
                names[name] = None
        return list(names)

    def _make_calls(self, rng: Random) -> list[list[int]]:
        """Each function's callees, the most often called first."""
        random, size, library = rng.random, self.size, self.first_library
        callees: list[list[int]] = [[] for _ in range(size)]
        callees[0], callees[1] = [1], [2]
        for f in range(3, size):
            stride = min(f // 3, size // 120) + 1
            caller = max(2, f - 1 - int(stride * (0.5 + random())))
            callees[f - 1 if f - 1 in self.cycle_heads else caller].append(f)
            wanted = []
            if f < library:
                for _ in range(1 + int(4 * random())):
                    wanted.append(f + 1 + int(stride * (0.5 + random())))
                if random() < 0.7:  # a few library routines are called from everywhere
                    wanted.append(library + int((size - library) ** random()) - 1)
            callees[f] = [g for g in wanted if g < size and g - 1 not in self.cycle_heads]
            if f - 1 in self.cycle_heads:
                callees[f].insert(0, f - 1)
            elif f not in self.cycle_heads and random() < 0.04:
                callees[f].insert(0, f)
        return [list(dict.fromkeys(calls)) for calls in callees]

    def signatures(self) -> list[str]:
        """Names with parameter lists, as gprof and callgrind print them."""
        return [
            name + PARAMETERS[f % len(PARAMETERS)] if "::" in name else name
            for f, name in enumerate(self.names)
        ]

    def address(self, f: int) -> int:
        return MODULE_BASES[self.modules[f]] + f * FUNCTION_BYTES

    @staticmethod
    def source(f: int) -> str:
        unit = f // 16
        return f"src/{SPACES[unit % len(SPACES)]}/{NOUNS[unit % 23].lower()}_{unit}"


class CallTree:
    """Calling contexts of a Program. Node 0 is the root; parents come first."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.program = Program(rng, TREE_FUNCTIONS)
        self.parent = [0]
        self.function = [0]
        self.depth = [1]
        self.leaves: list[int] = []  # where samples land, hottest first
        self._branches: dict[int, int] = {}  # children not stored right after their parent

    def __len__(self) -> int:
        return len(self.parent)

    def grow(self, paths: int) -> None:
        """Add leaves, each by a random walk down from a known node."""
        random, callees, branches = self.rng.random, self.program.callees, self._branches
        parent, function, depth = self.parent, self.function, self.depth
        goal, count = len(self.leaves) + paths, len(parent)
        while len(self.leaves) < goal:
            known = count
            node = int(count * random() ** 2)
            f, level = function[node], depth[node]
            steps = 2 + int(12 * random()) if random() < 0.97 else int(90 * random())
            for _ in range(min(max(steps, MIN_DEPTH - level), MAX_DEPTH - level)):
                options = callees[f]
                if not options:
                    break
                f = options[int(len(options) * random() * random() ** 0.5)]
                level += 1
                if count == known:  # still on known ground: the child may exist
                    below = node + 1
                    if below == count or parent[below] != node or function[below] != f:
                        below = branches.setdefault(node * TREE_FUNCTIONS + f, count)
                    if below < count:
                        node = below
                        continue
                parent.append(node)
                function.append(f)
                depth.append(level)
                node = count
                count += 1
            if count > known and level >= MIN_DEPTH:
                self.leaves.append(node)

    def grow_to(self, nodes: int) -> None:
        while len(self) < nodes:
            self.grow(16)

    def children(self) -> list[list[int]]:
        result: list[list[int]] = [[] for _ in self.parent]
        for node in range(1, len(self)):
            result[self.parent[node]].append(node)
        return result

    def walk(self) -> Iterator[tuple[int, bool]]:
        """Each node as it is entered, with True, and again after its children, with False."""
        children, pending = self.children(), [(0, True)]
        while pending:
            node, is_entered = pending.pop()
            yield node, is_entered
            if is_entered:
                pending.append((node, False))
                pending += [(child, True) for child in reversed(children[node])]

    def leaf_weights(self, top: int) -> list[int]:
        """A self cost for every node: Zipf-like on the leaves, 0 elsewhere."""
        weights = [0] * len(self)
        for leaf, weight in zip(self.leaves, zipf_weights(len(self.leaves), top), strict=False):
            weights[leaf] = weight
        return weights

    def inclusive(self, weights: Sequence[int]) -> list[int]:
        sums, parent = list(weights), self.parent
        for node in range(len(self) - 1, 0, -1):
            sums[parent[node]] += sums[node]
        return sums

    def truth(self, weights: Sequence[int], names: Sequence[str] | None = None) -> Truth:
        parent, function = self.parent, self.function
        own, total = [0] * TREE_FUNCTIONS, [0] * TREE_FUNCTIONS
        costs = self.inclusive(weights)
        for f, up, weight, cost in zip(function, parent, weights, costs, strict=True):
            own[f] += weight
            # Cycles have at most two members, so a repeat is at most two frames up.
            if f != function[up] and f != function[parent[up]]:
                total[f] += cost
        total[0] = sum(weights)
        return Truth(names or self.program.names, own, total)


def write_text(out: BinaryIO, pieces: Iterable[str]) -> None:
    stream = iter(pieces)
    while batch := list(islice(stream, 256)):
        out.write("".join(batch).encode())

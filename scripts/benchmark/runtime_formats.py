"""Writers of what language runtimes and browsers save. Each returns the right answers."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import BinaryIO

from benchmark.program import CallTree, Program, Truth, write_text, zipf_weights

TYPES = 300
ROUTINES_TABLE = "routines(id INTEGER PRIMARY KEY ASC, name TEXT, line INT, file TEXT)"
CALLS_TABLE = (
    "calls(id INTEGER PRIMARY KEY ASC, parent_id INT, routine_id INT, osr INT, spesh_entries INT, "
    "jit_entries INT, inlined_entries INT, inclusive_time INT, exclusive_time INT, entries INT, "
    "deopt_one INT, deopt_all INT, rec_depth INT, first_entry_time INT, highest_child_id INT)"
)
OTHER_TABLES = [
    "types(id INTEGER PRIMARY KEY ASC, name TEXT)",
    "profile(total_time INT, spesh_time INT, thread_id INT, parent_thread_id INT, root_node INT)",
    "allocations(call_id INT, type_id INT, spesh INT, jit INT, count INT, replaced INT)",
]


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def allocated_type(tree: CallTree, node: int) -> int | None:
    """A real compile has one row of allocations for every two calls."""
    return tree.program.size + tree.function[node] % TYPES if node % 2 else None


def write_moarvm_sql(out: BinaryIO, rng: Random, size: int) -> Truth:
    tree = CallTree(rng)
    tree.grow_to(max(1000, (size - 6_500_000) // 69))
    weights = [weight + node % 5 for node, weight in enumerate(tree.leaf_weights(100_000))]
    totals = tree.inclusive(weights)
    order = [node for node, is_entered in tree.walk() if is_entered]
    ids = [0] * len(tree)
    for number, node in enumerate(order):
        ids[node] = number

    def insert(table: str, rows: list[str], batch: int) -> Iterator[str]:
        for start in range(0, len(rows), batch):
            yield f"INSERT INTO {table} VALUES {', '.join(rows[start : start + batch])};\n"

    routines = [
        f"('{f}','{name}','{1 + f % 16 * 40}','{Program.source(f)}.nqp')"
        for f, name in enumerate(tree.program.names)
    ]
    types = [f"('{tree.program.size + number}','Type{number}')" for number in range(TYPES)]
    calls = [
        f"({ids[n]},{ids[tree.parent[n]]},{tree.function[n]},0,0,{n % 3},0,{totals[n]},"
        f"{weights[n]},{3 + n % 9},0,0,{n % 4},{ids[n] * 3},{ids[n]})"
        for n in order
    ]
    allocations = [
        f"({ids[n]},{kind},0,0,{1 + n % 7},0)" for n in order if (kind := allocated_type(tree, n))
    ]
    tables = [ROUTINES_TABLE, CALLS_TABLE, *OTHER_TABLES]
    write_text(out, ["BEGIN;\n", *(f"CREATE TABLE {table};\n" for table in tables)])
    for table, rows in [("routines", routines), ("types", types)]:
        write_text(out, insert(table, rows, len(rows)))
    write_text(out, insert("calls", calls, 250))
    write_text(out, insert("allocations", allocations, len(allocations)))
    out.write(f"INSERT INTO profile VALUES ({totals[0]},0,1,0,0);\nEND;\n".encode())
    return tree.truth(weights)


def write_moarvm_json(out: BinaryIO, rng: Random, size: int) -> Truth:
    tree = CallTree(rng)
    tree.grow_to(max(1000, (size - 7_500_000) // 170))
    weights = [weight + node % 5 for node, weight in enumerate(tree.leaf_weights(100_000))]
    totals = tree.inclusive(weights)
    names: dict[int, object] = {
        f: {"name": name, "line": 1 + f % 16 * 40, "file": f"{Program.source(f)}.nqp"}
        for f, name in enumerate(tree.program.names)
    }
    names |= {tree.program.size + number: f"Type{number}" for number in range(TYPES)}

    def calls() -> Iterator[str]:
        comma = ""
        for node, is_entered in tree.walk():
            if is_entered:
                yield (
                    f'{comma}{{"jit_entries":{node % 3},"inclusive_time":{totals[node]},'
                    f'"id":"{tree.function[node]}","highest_child_id":{node},'
                    f'"first_entry_time":{node * 3},"exclusive_time":{weights[node]},'
                    f'"entries":{3 + node % 9},"callees":['
                )
            elif kind := allocated_type(tree, node):
                yield f'],"allocations":[{{"id":"{kind}","count":{1 + node % 7}}}]}}'
            else:
                yield "]}"
            comma = "" if is_entered else ","

    out.write(f'[{compact(names)},{{"total_time":{totals[0]},"thread":1,"call_graph":'.encode())
    write_text(out, calls())
    out.write(b"}]")
    return tree.truth(weights)


def write_devtools(out: BinaryIO, rng: Random, size: int) -> Truth:
    """Chunks of 100 samples, with a slice for every ten. The truth counts the samples."""
    tree = CallTree(rng)
    tree.grow_to(size // 700)
    odds = list(accumulate(zipf_weights(len(tree.leaves), 500)))
    weights, is_listed, now = [0] * len(tree), [False] * len(tree), 10**9

    def new_nodes(samples: list[int]) -> Iterator[object]:
        for node in samples:
            while not is_listed[node]:
                is_listed[node], f = True, tree.function[node]
                frame = {
                    "functionName": tree.program.names[f],
                    "lineNumber": f % 16 * 40,
                    "url": f"https://example.org/{Program.source(f)}.js",
                }
                parent = {"parent": tree.parent[node] + 1} if node else {}
                yield {"callFrame": frame, "id": node + 1, **parent}
                node = tree.parent[node]

    def event(name: str, phase: str, data: object, **others: object) -> str:
        known = {"args": {"data": data}, "name": name, "ph": phase, "pid": 4100, "tid": 4100}
        return compact({**known, **others})

    start = event("Profile", "P", {"startTime": now}, id="0x1", ts=now)
    written = out.write(f'{{"traceEvents":[\n{start}'.encode())
    while written < size:
        samples = [
            leaf for leaf in rng.choices(tree.leaves, cum_weights=odds, k=25) for _ in "1234"
        ]
        deltas = rng.choices(range(150, 250), k=len(samples))
        for node in samples:
            weights[node] += 1
        data = {
            "cpuProfile": {"nodes": list(new_nodes(samples)), "samples": [n + 1 for n in samples]},
            "lines": [tree.function[node] % 16 * 40 + 2 for node in samples],
            "timeDeltas": deltas,
        }
        events = [
            event("RunTask", "X", {}, cat="devtools.timeline", dur=900, ts=now + 1000 * n)
            for n in range(10)
        ]
        now += sum(deltas)
        events.append(event("ProfileChunk", "P", data, id="0x1", ts=now))
        written += out.write("".join(f",\n{each}" for each in events).encode())
    out.write(b"]}")
    return tree.truth(weights)


def write_firefox(out: BinaryIO, rng: Random, size: int) -> Truth:
    """The processed form, for four threads that have their own tables."""
    tree = CallTree(rng)
    tree.grow_to(size // 400)
    odds = list(accumulate(zipf_weights(len(tree.leaves), 500)))
    weights, rows = [0] * len(tree), list(range(tree.program.size))
    tables = {
        "frameTable": {
            "address": [f * 1024 for f in rows],
            "func": rows,
            "line": [None] * len(rows),
        },
        "funcTable": {"name": rows, "isJS": [False] * len(rows), "resource": [-1] * len(rows)},
        "stackTable": {
            "prefix": [None, *tree.parent[1:]],
            "frame": tree.function,
            "category": [1] * len(tree),
            "subcategory": [0] * len(tree),
        },
    }
    shared = compact({"stringArray": [f"function{f}" for f in rows]})
    count = max(1000, ((size - len(shared)) // 4 - len(compact(tables))) // 22)
    meta = {
        "interval": 1,
        "preprocessedProfileVersion": 57,
        "sampleUnits": {"threadCPUDelta": "µs"},
    }
    out.write(f'{{"meta":{compact(meta)},"shared":{shared},"threads":['.encode())
    for thread in range(4):
        stacks = rng.choices(tree.leaves, cum_weights=odds, k=count)
        for node in stacks:
            weights[node] += 1
        samples = {
            "stack": stacks,
            "time": [round(n + rng.random() / 100, 4) for n in range(count)],
            "weight": [1] * count,
            "threadCPUDelta": [999] * count,
        }
        whole = {
            "name": "server",
            "pid": "4100",
            "tid": 4100 + thread,
            "samples": samples,
            **tables,
        }
        out.write(f"{',' if thread else ''}{compact(whole)}".encode())
    out.write(b"]}")
    return tree.truth(weights, [f"function{f}" for f in rows])

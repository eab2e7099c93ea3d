"""Writers of large profiles that hold whole stacks. Each returns the right answers."""

from __future__ import annotations

import gzip
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, cycle, islice
from random import Random
from typing import BinaryIO

from benchmark.program import (
    FUNCTION_BYTES,
    KERNEL,
    MODULE_BASES,
    MODULES,
    PERIOD_NS,
    TREE_FUNCTIONS,
    CallTree,
    Program,
    Truth,
    write_text,
    zipf_weights,
)


def write_folded(out: BinaryIO, rng: Random, size: int) -> Truth:
    """One line per distinct stack, sorted frame by frame."""
    tree = CallTree(rng)
    names = tree.program.names
    lengths, planned = [len(names[0])], 0
    while planned < size:
        tree.grow(8)
        for node in range(len(lengths), len(tree)):
            lengths.append(lengths[tree.parent[node]] + 1 + len(names[tree.function[node]]))
        planned += sum(lengths[leaf] + 4 for leaf in tree.leaves[-8:])
    weights, children = tree.leaf_weights(5000), tree.children()

    def lines() -> Iterator[str]:
        path: list[str] = []
        pending = [0]
        while pending:
            node = pending.pop()
            path[tree.depth[node] - 1 :] = [names[tree.function[node]]]
            if weights[node]:
                yield f"{';'.join(path)} {weights[node]}\n"
            below = children[node]
            if len(below) > 1:
                below.sort(key=lambda n: names[tree.function[n]], reverse=True)
            pending += below

    write_text(out, lines())
    return tree.truth(weights)


def write_perf_script(out: BinaryIO, rng: Random, size: int) -> Truth:
    """What `perf script` 6.1 prints after `perf record -g`, leaf frame first."""
    tree = CallTree(rng)
    tree.grow(max(100, size // 3000))
    program, parent, function = tree.program, tree.parent, tree.function
    odds = list(accumulate(zipf_weights(len(tree.leaves), 500)))
    threads = [("server", 4100)] + [(f"worker {n}", 4101 + n) for n in range(7)]
    call_sites: dict[int, str] = {}

    def frame(f: int, offset: int) -> str:
        module = program.modules[f]
        # perf shows user-space addresses relative to their file.
        start = program.address(f) if module == KERNEL else 0x1000 + f * FUNCTION_BYTES
        return f"\t{start + offset:16x} {program.names[f]}+{offset:#x} ({MODULES[module]})\n"

    weights, written, now = [0] * len(tree), 0, 86_400_000_000
    while written < size:
        (node,) = rng.choices(tree.leaves, cum_weights=odds)
        weights[node] += 1
        now += rng.randrange(20, 250)
        comm, tid = rng.choice(threads)
        stamp = f"{now // 10**6:5d}.{now % 10**6:06d}"
        lines = [
            f"{comm} {tid:5d} {stamp}: {PERIOD_NS:10d} cpu-clock:ppp: \n",
            frame(function[node], rng.randrange(FUNCTION_BYTES)),
        ]
        while node:
            if node not in call_sites:
                offset = 5 + function[node] * 37 % (FUNCTION_BYTES - 5)
                call_sites[node] = frame(function[parent[node]], offset)
            lines.append(call_sites[node])
            node = parent[node]
        lines.append("\n")
        written += out.write("".join(lines).encode())
    return tree.truth(weights)


def write_stack_counts(out: BinaryIO, rng: Random, size: int) -> Truth:
    """A bpftrace map of stacks, with an entry for each place in the innermost function."""
    tree = CallTree(rng)
    tree.grow(max(100, size // 5000))
    names, parent, function = tree.program.names, tree.parent, tree.function
    counts, weights = tree.leaf_weights(5000), [0] * len(tree)
    written = out.write(b"Attaching 1 probe...\n\n")
    for leaf in cycle(tree.leaves):
        if written >= size:
            break
        lines, node = [f"@[\n    {names[function[leaf]]}+{rng.randrange(200)}\n"], leaf
        while node:
            lines.append(f"    {names[function[parent[node]]]}+{5 + function[node] * 37 % 999}\n")
            node = parent[node]
        weights[leaf] += counts[leaf]
        written += out.write(f"{''.join(lines)}, server]: {counts[leaf]}\n".encode())
    return tree.truth(weights)


def write_cpuprofile(out: BinaryIO, rng: Random, size: int) -> Truth:
    """A V8 profile. The truth counts samples and ignores the jitter in timeDeltas."""
    tree = CallTree(rng)
    tree.grow_to(size // 310)
    frames = [
        f'"functionName":"{name}","scriptId":"{f // 16 + 1}",'
        f'"url":"file:///srv/{Program.source(f)}.js",'
        f'"lineNumber":{f % 16 * 40},"columnNumber":{f % 31}'
        for f, name in enumerate(tree.program.names)
    ]
    weights, children = tree.leaf_weights(len(tree.leaves) // 10), tree.children()
    ids = [str(node + 2) for node in range(len(tree))]

    def nodes() -> Iterator[str]:
        for node_id, f, hits, below in zip(ids, tree.function, weights, children, strict=False):
            tail = f',"children":[{",".join([ids[n] for n in below])}]' if below else ""
            if hits:
                tail += f',"positionTicks":[{{"line":{f % 16 * 40 + 2},"ticks":{hits}}}]'
            yield f',{{"id":{node_id},"callFrame":{{{frames[f]}}},"hitCount":{hits}{tail}}}'

    out.write(
        b'{"nodes":[{"id":1,"callFrame":{"functionName":"(root)","scriptId":"0","url":"",'
        b'"lineNumber":-1,"columnNumber":-1},"hitCount":0,"children":[2]}'
    )
    write_text(out, nodes())
    bursts = [
        [ids[leaf]] * min(8, left) for leaf in tree.leaves for left in range(weights[leaf], 0, -8)
    ]
    rng.shuffle(bursts)
    samples = [node_id for burst in bursts for node_id in burst]
    jitter = rng.choices(range(1040, 1100), k=4099)
    deltas = (jitter * (len(samples) // len(jitter) + 1))[: len(samples)]
    times = f'"startTime":{10**9},"endTime":{10**9 + sum(deltas)}'
    out.write(f'],{times},"samples":[{",".join(samples)}],'.encode())
    out.write(f'"timeDeltas":[{",".join(map(str, deltas))}]}}'.encode())
    return tree.truth(weights)


def write_speedscope(out: BinaryIO, rng: Random, size: int) -> Truth:
    """Four threads' samples, as py-spy writes them, of one second each so that they add up."""
    tree = CallTree(rng)
    tree.grow(max(100, size // 3000))
    odds = list(accumulate(zipf_weights(len(tree.leaves), 500)))
    stacks = ["0"]
    for node in range(1, len(tree)):
        stacks.append(f"{stacks[tree.parent[node]]},{tree.function[node]}")
    frames = ",".join(f'{{"name":"{name}"}}' for name in tree.program.names)
    written = out.write(f'{{"shared":{{"frames":[{frames}]}},"profiles":['.encode())
    weights = [0] * len(tree)
    for thread in range(4):
        samples: list[str] = []
        while written < size * (thread + 1) / 4 or not samples:
            for node in rng.choices(tree.leaves, cum_weights=odds, k=100):
                weights[node] += 1
                samples.append(f"[{stacks[node]}]")
                written += len(samples[-1]) + 3
        out.write(
            f'{"," if thread else ""}{{"type":"sampled","name":"Thread {4100 + thread}",'
            f'"unit":"seconds","startValue":0,"samples":[{",".join(samples)}],'
            f'"weights":[{",".join("1" * len(samples))}]}}'.encode()
        )
    out.write(b"]}")
    return tree.truth(weights)


def write_time_trace(out: BinaryIO, rng: Random, size: int) -> Truth:
    """clang 14 -ftime-trace: complete events as they end, then the "Total" rows."""
    tree = CallTree(rng)
    tree.grow_to(size // 179)
    common = ["InstantiateFunction"] * 4 + ["InstantiateClass"] * 3 + ["ParseClass"]
    entries = [("ExecuteCompiler", ""), ("Frontend", "")] + [
        ("Source", f"/{Program.source(f)}_{f % 16}.h") if f < 3000 else (common[f % 8], name)
        for f, name in enumerate(tree.program.names)
        if f >= 2
    ]
    tails = [
        f'"name":"{kind}"' + (f',"args":{{"detail":"{detail}"}}' if detail else "")
        for kind, detail in entries
    ]
    kinds = list(dict.fromkeys(kind for kind, _ in entries))
    kind_of = [kinds.index(kind) for kind, _ in entries]
    parent, function = tree.parent, tree.function
    weights = [w + 2 + node % 7 for node, w in enumerate(tree.leaf_weights(100_000))]
    durations = tree.inclusive(weights)

    # A child starts after its parent starts and ends before its parent ends.
    ends, cursors, open_kinds = [durations[0]], [1], [1]
    totals, counts = [durations[0]] + [0] * len(kinds), [1] + [0] * len(kinds)
    for up, f, duration in islice(zip(parent, function, durations, strict=False), 1, None):
        start, kind, outer = cursors[up], kind_of[f], open_kinds[up]
        cursors[up] = start + duration
        cursors.append(start + 1)
        ends.append(start + duration)
        open_kinds.append(outer | 1 << kind)
        if not outer >> kind & 1:
            totals[kind] += duration
            counts[kind] += 1

    def events() -> Iterator[str]:
        yield '{"traceEvents":['
        for node in sorted(range(len(tree)), key=ends.__getitem__):
            duration = durations[node]
            yield (
                f'{{"pid":4100,"tid":4100,"ph":"X","ts":{ends[node] - duration},'
                f'"dur":{duration},{tails[function[node]]}}},'
            )
        for tid, (kind, total, count) in enumerate(zip(kinds, totals, counts, strict=False), 4101):
            if count:
                yield (
                    f'{{"pid":4100,"tid":{tid},"ph":"X","ts":0,"dur":{total},'
                    f'"name":"Total {kind}",'
                    f'"args":{{"count":{count},"avg ms":{total // count // 1000}}}}},'
                )
        meta = '{"cat":"","pid":4100,"tid":4100,"ts":0,"ph":"M","name":'
        yield meta + '"process_name","args":{"name":"clang"}},'
        yield meta + '"thread_name","args":{"name":"clang++"}}'
        yield '],"beginningOfTime":1700000000000000}'

    write_text(out, events())
    return tree.truth(weights, [f"{k}: {detail}" if detail else k for k, detail in entries])


def varint(value: int) -> bytes:
    encoded = bytearray()
    while value > 0x7F:
        encoded.append(value & 0x7F | 0x80)
        value >>= 7
    encoded.append(value)
    return bytes(encoded)


def proto_numbers(*values: int) -> bytes:
    """Varint fields numbered from 1; zeros are left out."""
    return b"".join([bytes([n << 3]) + varint(v) for n, v in enumerate(values, 1) if v])


def proto_bytes(field: int, payload: bytes) -> bytes:
    return bytes([field << 3 | 2]) + varint(len(payload)) + payload


def write_pprof(out: BinaryIO, rng: Random, size: int) -> Truth:
    """profile.proto in Go's field order: samples first, the string table last."""
    tree = CallTree(rng)
    program, parent, function = tree.program, tree.parent, tree.function
    strings: dict[str, int] = {"": 0}

    def string(text: str) -> int:
        return strings.setdefault(text, len(strings))

    cpu_type = proto_numbers(string("cpu"), string("nanoseconds"))
    count_type = proto_numbers(string("samples"), string("count"))
    labels = [
        proto_bytes(3, proto_numbers(string("thread"), string(f"worker {n}"))) for n in range(32)
    ]
    short = [varint(n) for n in range(2048)]
    endings: dict[int, list[bytes]] = {}  # value and label fields, by count and thread
    locations: dict[int, bytes] = {}  # encoded location id, by function
    tables: list[bytes] = []

    def describe(f: int) -> bytes:
        number, line = len(locations) + 1, 1 + f % 16 * 40
        location = proto_numbers(number, program.modules[f] + 1, program.address(f) + 16)
        tables.append(proto_bytes(4, location + proto_bytes(4, proto_numbers(number, line + 3))))
        name, file = string(program.names[f]), string(program.source(f) + ".cc")
        tables.append(proto_bytes(5, proto_numbers(number, name, 0, file, line)))
        locations[f] = varint(number)
        return locations[f]

    stacks, sampled, planned = [describe(0)], [], 0
    with (
        gzip.GzipFile("", "wb", 1, out, mtime=0) as packed,
        ThreadPoolExecutor(1) as compressor,
    ):
        jobs = [
            compressor.submit(packed.write, proto_bytes(1, count_type) + proto_bytes(1, cpu_type))
        ]
        while planned + 130 * len(locations) < size:
            done, batch = len(tree.leaves), []
            tree.grow(max(8, size // 200_000))
            for node in range(len(stacks), len(tree)):
                f = function[node]
                stacks.append((locations.get(f) or describe(f)) + stacks[parent[node]])
            for rank, leaf in enumerate(tree.leaves[done:], done):
                count = 1 + 100_000 // (rank + 20)
                if count not in endings:
                    values = proto_bytes(2, varint(count) + varint(count * PERIOD_NS))
                    endings[count] = [values + label for label in labels]
                # One sample for each thread that ran this stack.
                threads = endings[count][rng.randrange(len(labels)) :]
                stack = b"\x0a" + short[len(stacks[leaf])] + stacks[leaf]
                head = b"\x12" + short[len(stack) + len(threads[0])] + stack
                batch.append(head + head.join(threads))
                sampled.append((leaf, count * len(threads)))
            chunk = b"".join(batch)
            planned += len(chunk)
            jobs.append(compressor.submit(packed.write, chunk))
        for number, (path, base) in enumerate(zip(MODULES, MODULE_BASES, strict=False), 1):
            limit = base + TREE_FUNCTIONS * FUNCTION_BYTES
            mapping = proto_numbers(number, base, limit, 0, string(path), 0, 1, 1, 1)
            tables.append(proto_bytes(3, mapping))
        tables += [proto_bytes(6, text.encode()) for text in strings]
        tables += [proto_bytes(11, cpu_type), bytes([12 << 3]) + varint(PERIOD_NS)]
        jobs.append(compressor.submit(packed.write, b"".join(tables)))
        weights = [0] * len(tree)
        for leaf, weight in sampled:
            weights[leaf] = weight
        truth = tree.truth(weights)
        for job in jobs:
            job.result()
    return truth

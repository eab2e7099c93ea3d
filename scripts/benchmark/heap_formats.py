"""Writers of large heap profiles. Each returns the right answers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import BinaryIO

from benchmark.program import CallTree, Program, Truth, write_text

SNAPSHOTS = 10


def write_heapprofile(out: BinaryIO, rng: Random, size: int) -> Truth:
    tree = CallTree(rng)
    tree.grow_to(size // 255)
    weights = [weight * 1024 for weight in tree.leaf_weights(5000)]

    def nodes() -> Iterator[str]:
        comma = ""
        for node, is_entered in tree.walk():
            f = tree.function[node]
            yield (
                "]}"
                if not is_entered
                else (
                    f'{comma}{{"callFrame":{{"functionName":"{tree.program.names[f]}",'
                    f'"scriptId":"{f // 16}","url":"file:///srv/{Program.source(f)}.js",'
                    f'"lineNumber":{f % 16 * 40},"columnNumber":{f % 31}}},'
                    f'"selfSize":{weights[node]},"id":{node + 1},"children":['
                )
            )
            comma = "" if is_entered else ","

    samples = (f'{{"size":{weights[n]},"nodeId":{n + 1},"ordinal":{n}}}' for n in tree.leaves)
    out.write(b'{"head":')
    write_text(out, nodes())
    out.write(f',"samples":[{",".join(samples)}]}}'.encode())
    return tree.truth(weights)


@dataclass
class Site:
    """A node of Massif's tree, whose children are its callers."""

    size: int = 0
    callers: dict[int, Site] = field(default_factory=dict)


def write_massif(out: BinaryIO, rng: Random, size: int) -> Truth:
    """With --threshold=0 and --detailed-freq=1, of a heap that grows until the last snapshot."""
    tree = CallTree(rng)
    tree.grow(max(20, size // SNAPSHOTS // 3350))
    weights, root = tree.leaf_weights(5000), Site()
    for leaf in tree.leaves:
        site, node = root, leaf
        root.size += weights[leaf]
        for _ in range(tree.depth[leaf]):
            site = site.callers.setdefault(tree.function[node], Site())
            site.size += weights[leaf]
            node = tree.parent[node]

    def lines(scale: int) -> Iterator[str]:
        pending = [(root, 0, "(heap allocation functions) malloc/new/new[], --alloc-fns, etc.")]
        while pending:
            site, depth, label = pending.pop()
            yield f"{' ' * depth}n{len(site.callers)}: {site.size * scale} {label}\n"
            for f, caller in site.callers.items():
                place = f"{tree.program.names[f]} (unit{f // 16}.cc:{1 + f % 16 * 40})"
                pending.append((caller, depth + 1, f"0x{tree.program.address(f):X}: {place}"))

    out.write(b"desc: --threshold=0\ncmd: ./server\ntime_unit: i\n")
    for number in range(SNAPSHOTS):
        scale = 16 * (number + 1)
        out.write(
            f"#-----------\nsnapshot={number}\n#-----------\ntime={(number + 1) * 10**6}\n"
            f"mem_heap_B={root.size * scale}\nmem_heap_extra_B=0\nmem_stacks_B=0\n"
            f"heap_tree={'peak' if number == SNAPSHOTS - 1 else 'detailed'}\n".encode()
        )
        write_text(out, lines(scale))
    return tree.truth(weights)

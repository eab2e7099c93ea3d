"""Writers of large call graphs. Each returns the right answers."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import BinaryIO

from benchmark.program import (
    FUNCTION_BYTES,
    MODULES,
    SERVER,
    Program,
    Truth,
    write_text,
    zipf_weights,
)


class ArcProfile:
    """Call counts on a Program's arcs, with costs shared out in proportion."""

    def __init__(self, rng: Random, program: Program, own: Sequence[int]) -> None:
        self.arcs = [
            [(g, int(2 ** (11 * rng.random())) if f > 1 else 1) for g in callees]
            for f, callees in enumerate(program.callees)
        ]
        self.calls = [0] * len(own)  # without recursive calls
        for f, arcs in enumerate(self.arcs):
            for g, count in arcs:
                if g > f:
                    self.calls[g] += count
        self.total = [float(cost) for cost in own]
        for f in reversed(range(len(own))):
            self.total[f] += sum([self.share(g, n) for g, n in self.arcs[f] if g > f])

    def share(self, callee: int, count: int) -> float:
        return self.total[callee] * count / self.calls[callee]


def write_gprof(out: BinaryIO, rng: Random, size: int) -> Truth:
    """`gprof -b`: flat profile, call graph with cycles, and index."""
    program = Program(rng, max(80, size // 1730))
    names, heads, everyone = program.signatures(), program.cycle_heads, range(program.size)
    ticks = [weight - 1 for weight in zipf_weights(program.size, 3000)]
    rng.shuffle(ticks)
    profile, whole = ArcProfile(rng, program, ticks), sum(ticks)
    calls, total = profile.calls, profile.total
    cycle = {f + k: n for n, f in enumerate(sorted(heads), 1) for k in (0, 1)}
    # Callers of a cycle are charged for all of it; its members list only their own part.
    charged = [ticks[f] + (ticks[f + 1] if f in heads else 0) for f in everyone]
    listed = [total[f] - (total[f + 1] if f in heads else 0) for f in everyone]
    entries = [(listed[f], f, False) for f in everyone] + [(total[f], f, True) for f in heads]
    entries.sort(key=lambda entry: (-entry[0], entry[1]))
    index = {f: n for n, (_, f, is_cycle) in enumerate(entries, 1) if not is_cycle}
    labels = [
        f"{names[f]}{f' <cycle {cycle[f]}>' if f in cycle else ''} [{index[f]}]\n" for f in everyone
    ]

    def seconds(own: float, inclusive: float) -> str:
        return f"{own / 100:7.2f} {abs(inclusive - own) / 100:7.2f}"

    def primary(number: int, own: int, inclusive: float, called: str, label: str) -> str:
        # Like gprof, cut the index to six columns: "[12345]" loses its bracket.
        start = f"{f'[{number}]':6.6} {100 * inclusive / whole:5.1f}"
        return f"{start} {seconds(own, inclusive)} {called} {label}"

    parent_lines: list[list[str]] = [[] for _ in everyone]
    child_lines: list[list[str]] = [[] for _ in everyone]
    parent_lines[0].append(f"{'':49}<spontaneous>\n")
    for f, arcs in enumerate(profile.arcs):
        for g, n in arcs:
            if g <= f or g - 1 in heads:
                columns = f"{n:36d}{'':13}"
            else:
                part = n / calls[g] / 100
                costs = f"{charged[g] * part:7.2f} {(total[g] - charged[g]) * part:7.2f}"
                columns = f"{'':13}{costs} {n:7d}/{calls[g]:<7d}     "
            parent_lines[g].append(columns + labels[f])
            child_lines[f].append(columns + labels[g])

    def report() -> Iterator[str]:
        yield (
            "Flat profile:\n\nEach sample counts as 0.01 seconds.\n"
            "  %   cumulative   self              self     total           \n"
            " time   seconds   seconds    calls   s/call   s/call  name    \n"
        )
        running = 0
        for f in sorted(everyone, key=lambda f: -ticks[f]):
            running += ticks[f]
            own, n = ticks[f] / 100, calls[f]
            rates = f"{n:8d} {own / n:8.2f} {listed[f] / 100 / n:8.2f}" if n else " " * 26
            times = f"{1e4 * own / whole:6.2f} {running / 100:9.2f} {own:8.2f}"
            yield f"{times} {rates}  {names[f]}\n"
        yield (
            "\f\n\t\t\tCall graph\n\n\ngranularity: each sample hit covers 2 byte(s) for "
            f"{100 / whole:.2f}% of {whole / 100:.2f} seconds\n\n"
            "index % time    self  children    called     name\n"
        )
        for number, (cost, f, is_cycle) in enumerate(entries, 1):
            if is_cycle:
                inner = [dict(profile.arcs[f + 1])[f], calls[f + 1]]
                label = f"<cycle {cycle[f]} as a whole> [{number}]\n"
                lines = [
                    primary(number, charged[f], cost, f"{calls[f]:7d}+{sum(inner):<7d}", label)
                ]
                for g, n in enumerate(inner, f):
                    lines.append(f"{'':13}{seconds(ticks[g], listed[g])} {n:7d}{'':13}{labels[g]}")
            else:
                again = dict(profile.arcs[f]).get(f)
                called = f"{calls[f] or '':>7}{f'+{again}' if again else '':8}"
                own_line = primary(number, ticks[f], cost, called, labels[f])
                lines = [*parent_lines[f], own_line, *child_lines[f]]
            yield "".join(lines) + "-" * 47 + "\n"
        yield "\f\nIndex by function name\n\n"
        for position, f in enumerate(sorted(everyone, key=names.__getitem__), 1):
            yield f"{f'[{index[f]}]':>6} {names[f]:21}" + (" " if position % 3 else "\n")
        yield "\n"

    write_text(out, report())
    return Truth(names, ticks)


def cost_block(rng: Random, lines: int, scale: int) -> tuple[str, int, int]:
    """Callgrind cost lines that end on the source line they began on, and their sums."""
    text, instructions, reads = [], 0, 0
    for _ in range(lines // 2):
        step, runs = rng.choice([0, 0, 1, 2, 7]), 1 + int(2 * scale * rng.random())
        down, up = (f"+{step}", f"-{step}") if step else ("*", "*")
        text.append(f"+{rng.randint(1, 7)} {down} {runs}\n")
        text.append(f"+{rng.randint(1, 7)} {up} {runs} {runs}\n")
        instructions += 2 * runs
        reads += runs
    return "".join(text), instructions, reads


def write_callgrind(out: BinaryIO, rng: Random, size: int) -> Truth:
    """Callgrind with --dump-instr=yes and compressed names and positions. Truth is Ir."""
    program = Program(rng, max(300, size // 1950))
    names = program.signatures()
    pools = [
        [cost_block(rng, rng.randrange(20, 200), 2**power) for _ in range(16)]
        for power in range(27)
    ]
    heat = [weight.bit_length() - 1 for weight in zipf_weights(program.size, 2**20)]
    rng.shuffle(heat)
    bodies = [rng.choice(pools[power]) for power in heat]
    prologues = [rng.randrange(1, 16 << power) for power in heat]  # keeps shared bodies apart
    own = [prologue + body[1] for prologue, body in zip(prologues, bodies, strict=False)]
    profile = ArcProfile(rng, program, own)
    sums = f"{sum(own)} {sum(reads for _, _, reads in bodies)}"

    def compressor(name_of: Callable[[int], str]) -> Callable[[int], str]:
        seen: dict[int, str] = {}

        def compress(key: int) -> str:
            if key in seen:
                return seen[key]
            seen[key] = f"({len(seen) + 1})"
            return f"{seen[key]} {name_of(key)}"

        return compress

    module = compressor(MODULES.__getitem__)
    file = compressor(lambda unit: Program.source(unit * 16) + ".cc")
    name = compressor(names.__getitem__)

    def position(f: int) -> str:
        return f"{0x1000 + f * FUNCTION_BYTES:#x} {1 + f % 16 * 40}"

    def report() -> Iterator[str]:
        yield (
            "# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: 4100\n"
            f"cmd:  {MODULES[SERVER]}\npart: 1\n\n\ndesc: Trigger: Program termination\n\n"
            f"positions: instr line\nevents: Ir Dr\nsummary: {sums}\n\n"
        )
        for f, (body, _, _) in enumerate(bodies):
            here = program.modules[f]
            lines = [f"\nob={module(here)}\nfl={file(f // 16)}\nfn={name(f)}\n"]
            lines += [f"{position(f)} {prologues[f]}\n", body]
            for g, count in profile.arcs[f]:
                cost = int(profile.share(g, count)) if g > f else own[f] // 2
                if program.modules[g] != here:
                    lines.append(f"cob={module(program.modules[g])}\n")
                lines.append(
                    f"cfi={file(g // 16)}\ncfn={name(g)}\n"
                    f"calls={count} {position(g)} \n+5 * {cost} {cost // 2}\n"
                )
            yield "".join(lines)
        yield f"\ntotals: {sums}\n"

    write_text(out, report())
    return Truth(names, own)


def write_pstats(out: BinaryIO, rng: Random, size: int) -> Truth:
    """What cProfile dumps. Only the self times are consistent."""
    program = Program(rng, max(1000, size // 290))
    own = zipf_weights(program.size, 500_000)
    rng.shuffle(own)
    files = {source: f"/srv/{source}.py" for source in map(Program.source, range(program.size))}
    keys = [(files[Program.source(f)], 1 + f % 16 * 40, n) for f, n in enumerate(program.names)]
    callers: list[dict[object, object]] = [{} for _ in keys]
    for f, callees in enumerate(program.callees):
        for callee in callees:
            times = (own[callee] / 4e6, own[callee] / 2e6)
            callers[callee][keys[f]] = (1 + f % 1000, 1 + f % 1000, *times)
    rows = {
        key: (1 + f % 999, 1 + f % 999, own[f] / 1e6, own[f] / 5e5, callers[f])
        for f, key in enumerate(keys)
    }
    out.write(marshal.dumps(rows))
    return Truth(program.names, own)

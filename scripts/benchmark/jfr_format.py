"""A writer of large Flight Recorder files, which the JDK's own reader accepts too."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from itertools import accumulate
from random import Random
from typing import BinaryIO

from benchmark.program import CallTree, Truth, zipf_weights
from benchmark.stack_formats import varint

CHUNK_BYTES = 12_000_000  # the JDK's default
HEADER = struct.Struct(">4sHHQQQQQQQI")
METADATA_EVENT, CONSTANTS_EVENT, FIRST_TYPE = 0, 1, 20
THREADS = 8

# A field is "NAME TYPE", with * for a key of a constant and [] for an array.
TYPES: dict[str, list[str]] = {
    "boolean": [],
    "int": [],
    "long": [],
    "java.lang.String": [],
    "java.lang.Class": ["name java.lang.String"],
    "java.lang.Thread": ["javaName java.lang.String", "osThreadId long", "javaThreadId long"],
    "jdk.types.Method": [
        "type *java.lang.Class",
        "name java.lang.String",
        "descriptor java.lang.String",
        "hidden boolean",
    ],
    "jdk.types.StackFrame": ["method *jdk.types.Method", "lineNumber int", "bytecodeIndex int"],
    "jdk.types.StackTrace": ["truncated boolean", "frames []jdk.types.StackFrame"],
    "jdk.ExecutionSample": [
        "startTime long",
        "sampledThread *java.lang.Thread",
        "stackTrace *jdk.types.StackTrace",
    ],
}
TYPE_IDS = {name: number for number, name in enumerate(TYPES, FIRST_TYPE)}


def numbers(*values: int) -> bytes:
    return b"".join(map(varint, values))


def string(text: str) -> bytes:
    return b"\3" + varint(len(text)) + text.encode()


def event(type_id: int, body: bytes) -> bytes:
    """Its size counts itself. A large one pads that to four bytes, as the JDK does."""
    size = len(body) + 2
    if size < 0x80:
        return bytes([size, type_id]) + body
    size += 3
    padded = [size >> shift & 0x7F | 0x80 for shift in (0, 7, 14)]
    return bytes([*padded, size >> 21, type_id]) + body


def metadata() -> bytes:
    words: dict[str, int] = {}

    def element(name: str, attributes: dict[str, str], children: list[bytes]) -> bytes:
        texts = [name, *(text for pair in attributes.items() for text in pair)]
        first, *rest = [words.setdefault(text, len(words)) for text in texts]
        return numbers(first, len(attributes), *rest, len(children)) + b"".join(children)

    def field(spelled: str) -> bytes:
        name, kind = spelled.split()
        attributes = {"name": name, "class": str(TYPE_IDS[kind.lstrip("*[]")])}
        attributes |= {"*": {"constantPool": "true"}, "[": {"dimension": "1"}}.get(kind[0], {})
        return element("field", attributes, [])

    classes = []
    for name, fields in TYPES.items():
        parent = {"superType": "jdk.jfr.Event"} if name == "jdk.ExecutionSample" else {}
        attributes = {"name": name, "id": str(TYPE_IDS[name]), **parent}
        classes.append(element("class", attributes, list(map(field, fields))))
    region = element("region", {"locale": "en_US", "gmtOffset": "0"}, [])
    root = element("root", {}, [element("metadata", {}, classes), region])
    return event(METADATA_EVENT, numbers(0, 0, 1, len(words)) + b"".join(map(string, words)) + root)


def pool(name: str, constants: Iterable[tuple[int, bytes]]) -> bytes:
    entries = [varint(key) + value for key, value in constants]
    return numbers(TYPE_IDS[name], len(entries)) + b"".join(entries)


def write_jfr(out: BinaryIO, rng: Random, size: int) -> Truth:
    """Each chunk lists the stacks and methods of its own samples, which take most of its bytes."""
    tree = CallTree(rng)
    tree.grow(max(100, size // 2000))
    odds = list(accumulate(zipf_weights(len(tree.leaves), 500)))
    classes = [f"org/acme/Unit{f // 16}" for f in range(tree.program.size)]
    threads = [(n, string(f"worker {n}") + numbers(4100 + n, n)) for n in range(1, THREADS + 1)]
    weights, written, now = [0] * len(tree), 0, 0
    while written < size:
        events: list[bytes] = []
        traces: dict[int, bytes] = {}
        functions: set[int] = set()
        start, planned = now, 0
        while planned < min(CHUNK_BYTES, size - written) * 0.9 or not events:
            (leaf,) = rng.choices(tree.leaves, cum_weights=odds)
            if leaf not in traces:
                frames, node = [], leaf
                for _ in range(tree.depth[leaf]):
                    functions.add(f := tree.function[node])
                    frames.append(numbers(f + 1, f % 16 * 40 + 2, f % 99))
                    node = tree.parent[node]
                traces[leaf] = b"\0" + varint(len(frames)) + b"".join(frames)
                planned += len(traces[leaf])
            weights[leaf] += 1
            now += 2_500_000
            body = numbers(now, 1 + rng.randrange(THREADS), leaf)
            events.append(event(TYPE_IDS["jdk.ExecutionSample"], body))
            planned += len(events[-1])
        methods = (
            (f + 1, varint(f // 16 + 1) + string(f"method{f}") + string("(I)V") + b"\0")
            for f in functions
        )
        pools = [
            pool("java.lang.Thread", threads),
            pool("java.lang.Class", {f // 16 + 1: string(classes[f]) for f in functions}.items()),
            pool("jdk.types.Method", methods),
            pool("jdk.types.StackTrace", traces.items()),
        ]
        samples, types = b"".join(events), metadata()
        constants = event(CONSTANTS_EVENT, numbers(now, 0, 0, 1, len(pools)) + b"".join(pools))
        at = list(accumulate([HEADER.size, len(samples), len(constants), len(types)]))
        clock = [1_700_000_000 * 10**9 + start, now - start, start, 10**9]
        written += out.write(HEADER.pack(b"FLR", 2, 0, at[3], at[1], at[2], *clock, 1))
        written += out.write(samples + constants + types)
    names = [f"{name.replace('/', '.')}.method{f}(int)" for f, name in enumerate(classes)]
    return tree.truth(weights, names)

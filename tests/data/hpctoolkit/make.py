"""Writes a small HPCToolkit database: make.py FOLDER [loop]. The folder small/ is the plain one."""
import struct
import sys
from pathlib import Path

FUNCTION_METRIC, EXECUTION_METRIC = 0, 1
NESTED, CALL, INLINED = 0, 1, 2


class File(bytearray):
    def __init__(self, name, section_count):
        super().__init__(b"HPCTOOLKIT" + name + b"\4\0" + bytes(16 * section_count))
        self.name = name

    def add(self, layout, *values):
        self.extend(struct.pack("<" + layout, *values))
        return len(self) - struct.calcsize("<" + layout)

    def text(self, text):
        return self.add(f"{len(text) + 1}s", text.encode())

    def section(self, number, layout, *values):
        struct.pack_into("<QQ", self, 16 + 16 * number, struct.calcsize("<" + layout), self.add(layout, *values))

    def save(self, path):
        path.write_bytes(self + b"_" + self.name + b".db")


meta = File(b"meta", 8)
meta.section(1, "QB", meta.add("4Q", *map(meta.text, ("SUMMARY", "NODE", "RANK", "THREAD"))), 4)
scopes = [meta.add("QB", meta.text(name), kind) for name, kind in (("function", 3), ("execution", 2))]
instances = meta.add("QH6xQH6x", scopes[0], FUNCTION_METRIC, scopes[1], EXECUTION_METRIC)
meta.section(2, "QIBBB", meta.add("QQQHH4x", meta.text("CPUTIME (sec)"), instances, 0, 2, 0), 1, 32, 16, 24)
app, library, source = (meta.add("QQ", 0, meta.text(path)) for path in ("/opt/app", "/lib/libm.so.6", "src/app.c"))


def siblings(*contexts):
    """Returns the size and place that their parent holds."""
    joined = b"".join(contexts)
    return len(joined), meta.add(f"{len(joined)}s", joined)


def context(id, flags, relation, kind, words, children):
    return struct.pack(f"<QQIBBBB8x{len(words)}Q", *siblings(*children), id, flags, relation, kind, len(words), *words)


def call(id, relation, name, module, line, *children):
    function = meta.add("QQQQI4x", meta.text(name), module, 0, source if line else 0, line)
    return context(id, 1, relation, 0, [function], children)


def line(id, number, *children):
    return context(id, 2, NESTED, 2, [source, number], children)


nameless = context(7, 4, CALL, 3, [library, 0x1234], [])
tree = siblings(call(2, CALL, "main", app, 10,
                     line(3, 12, call(4, INLINED, "kernel", app, 30, line(5, 33))),
                     line(8, 14, call(6, CALL, "exp [libm.so.6]", library, 0, nameless))))
if sys.argv[2:] == ["loop"]:
    struct.pack_into("<QQ", meta, tree[1], *tree)
meta.section(3, "QHB", meta.add("QQIH2xQ", *tree, 1, 1, meta.text("main thread")), 1, 32)

profiles = File(b"prof", 2)


def profile(rank, thread, own, is_summary=False):
    """`own` is by context. Context 99 is an instruction, which meta.db leaves out."""
    total = sum(own.get(id, 0) for id in (2, 4, 6, 7))
    values = [(0, EXECUTION_METRIC, total)] + [(id, FUNCTION_METRIC, own[id]) for id in sorted(own)]
    values_at = profiles.add("Hd" * len(values), *(x for _, metric, value in values for x in (metric, value)))
    index_at = profiles.add("IQ" * len(values), *(x for at, value in enumerate(values) for x in (value[0], at)))
    identifiers = profiles.add("H6x" + "BxHIQ" * 3, 3, 1, 1, 0, 0xabc, 2, 0, rank, rank, 3, 0, thread, thread)
    return struct.pack("<QQI4xQQI4x", len(values), values_at, len(values), index_at, identifiers, is_summary)


headers = (profile(0, 0, {2: 100}, True) + profile(0, 0, {2: 1, 3: 1, 4: 4, 5: 4, 6: 0.5, 99: 4})
           + profile(0, 1, {4: 2, 5: 2}) + profile(1, 0, {2: 0.5, 3: 0.5, 4: 3, 5: 3, 7: 1}))
profiles.section(0, "QIB", profiles.add(f"{len(headers)}s", headers), 4, 48)

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
meta.save(folder / "meta.db")
profiles.save(folder / "profile.db")

"""Writes perf.data files with chosen contents: what this machine cannot record, and figures worked out by hand."""
import struct

IP, TID, TIME, READ, CALLCHAIN, PERIOD, REGS, STACK, IDENTIFIER = (1 << bit for bit in (0, 1, 2, 4, 5, 8, 12, 13, 16))
KERNEL, USER = 1, 2
IN_KERNEL, IN_USER = 2**64 - 128, 2**64 - 512
CYCLES, INSTRUCTIONS, CLOCK = (0, 0), (0, 1), (1, 0)
MS = 10**6


def padded(text):
    return text.encode().ljust((len(text.encode()) + 8) // 8 * 8, b"\0")


class Recording:
    """Times are in milliseconds. Event number n has the id n + 1."""

    def __init__(self, events=(("cpu-clock", CLOCK),), fields=PERIOD, frequency=0, order="<", attribute_size=128,
                 architecture="x86_64", registers=0):
        self.events, self.order, self.architecture = events, order, architecture
        self.fields = fields | IDENTIFIER | IP | TID | TIME
        self.records, self.build_ids = [], b""
        flags = sum(1 << (bit if order == "<" else 63 - bit) for bit in ((10, 18) if frequency else (18,)))
        group_with_ids = 12 if fields & READ else 0
        self.attributes = [
            self.pack("IIQQQQQ24xQQ", kind, attribute_size, config, frequency or MS, self.fields, group_with_ids, flags,
                      0, registers).ljust(attribute_size, b"\0")[:attribute_size] for _, (kind, config) in events]

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def record(self, kind, misc, body):
        return self.pack("IHH", kind, misc, 8 + len(body)) + body

    def add(self, kind, misc, body, time=0):
        self.records.append(self.record(kind, misc, body + self.pack("IIQQ", 0, 0, int(time * MS), 1)))

    def map(self, time, process, start, size, path, offset=0, mode=USER, build_id=None):
        self.add(1, mode, self.pack("iiQQQ", process, process, start, size, offset) + padded(path), time)
        if build_id:
            name = "[kernel.kallsyms]" if mode == KERNEL else path
            self.build_ids += self.record(0, mode, self.pack("i24s", -1, bytes.fromhex(build_id)) + padded(name))

    def fork(self, time, parent, child):
        self.add(7, 0, self.pack("IIIIQ", child, parent, child, parent, int(time * MS)), time)

    def exec(self, time, process):
        self.add(3, 1 << 13, self.pack("II", process, process) + padded("program"), time)

    def exit(self, time, process):
        self.add(4, 0, self.pack("IIIIQ", process, 0, process, 0, int(time * MS)), time)

    def lose(self, time, count):
        self.add(2, 0, self.pack("QQ", 1, count), time)

    def end_round(self):
        self.records.append(self.record(68, 0, b""))

    def sample(self, time, address, process=1, thread=1, period=MS, event=0, mode=USER, counts=(), chain=(),
               registers=(), stack=()):
        def words(*values):
            return self.pack("%dQ" % len(values), *values)
        body = self.pack("QQIIQ", event + 1, address, process, thread, int(time * MS))
        body += words(period) if self.fields & PERIOD else b""
        if self.fields & READ:
            body += words(len(counts)) + b"".join(words(count, n + 1) for n, count in enumerate(counts))
        body += words(len(chain), *chain) if self.fields & CALLCHAIN else b""
        body += words(2, *registers, 8 * len(stack), *stack, 8 * len(stack)) if self.fields & STACK else b""
        self.records.append(self.record(9, mode, body))

    def compress(self, kind, piece):
        """One zstd frame that never ends, of stored blocks, cut into records of `piece` bytes wherever they fall."""
        plain = b"".join(self.records)
        packed = b"\x28\xb5\x2f\xfd\0\x58" + (len(plain) << 3).to_bytes(3, "little") + plain
        pieces = [packed[at:at + piece] for at in range(0, len(packed), piece)]
        self.records = [self.record(kind, 0, part if kind == 81 else self.pack("Q", len(part)) + part + bytes(-len(part) % 8))
                        for part in pieces]

    def features(self):
        def text(value):
            return self.pack("I", len(padded(value))) + padded(value)
        names = self.pack("II", len(self.events), len(self.attributes[0])) + b"".join(
            attribute + self.pack("I", 1) + text(name) + self.pack("Q", n + 1)
            for n, (attribute, (name, _)) in enumerate(zip(self.attributes, self.events)))
        return [(2, self.build_ids), (3, text("secret-host")), (6, text(self.architecture)), (8, text("Test CPU")),
                (12, names)]

    def write(self, path, pipe=False):
        data, features = b"".join(self.records), self.features()
        start = self.pack("QQ", int.from_bytes(b"PERFILE2", "little"), 16 if pipe else 104)
        if pipe:
            start += b"".join(self.record(64, 0, attribute + self.pack("Q", n + 1))
                              for n, attribute in enumerate(self.attributes))
            start += b"".join(self.record(80, 0, self.pack("Q", bit) + content) for bit, content in features)
        else:
            ids = b"".join(self.pack("Q", n + 1) for n in range(len(self.events)))
            entries = b"".join(attribute + self.pack("QQ", 104 + 8 * n, 8) for n, attribute in enumerate(self.attributes))
            data_offset = 104 + len(ids) + len(entries)
            start += self.pack("5Q16xQ24x", len(entries) // len(self.events), 104 + len(ids), len(entries), data_offset,
                               len(data), sum(1 << bit for bit, _ in features)) + ids + entries
            offset = data_offset + len(data) + 16 * len(features)
            for _, content in features:
                data += self.pack("QQ", offset, len(content))
                offset += len(content)
            data += b"".join(content for _, content in features)
        with open(path, "wb") as file:
            file.write(start + data)

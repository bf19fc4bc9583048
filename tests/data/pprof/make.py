"""Writes a small pprof profile to standard output: make.py [VARIANT]. small.pb is the plain one."""
import sys


def varint(number):
    number &= (1 << 64) - 1
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    return bytes(out + bytes([number]))


def field(number, value):
    """A varint, a message, or a list of varints, which is packed."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    if isinstance(value, list):
        value = b"".join(map(varint, value))
    return varint(number << 3 | 2) + varint(len(value)) + value


def message(*values):
    """The fields 1, 2, ... in turn. A tuple repeats its field."""
    return b"".join(field(number, one) for number, value in enumerate(values, 1)
                    for one in (value if isinstance(value, tuple) else (value,)))


class Strings(dict):
    def __call__(self, text):
        return self.setdefault(text, len(self))

    def table(self):
        return tuple(text.encode() for text in self)


def small(variant):
    text = Strings({"": 0})
    types = (message(text("samples"), text("count")), message(text("cpu"), text("nanoseconds")))

    def sample(locations, count, thread):
        return message(locations, [count, count * 10_000_000], message(text("thread_id"), 0, thread))

    # main calls walk, which calls itself and has step inlined. The ids are not the positions.
    samples = (sample([20, 10], 3, 7), sample((30, 20, 10), 5, 7), sample([30, 10], 2, 8),
               sample([40, 10], -1 if variant == "negative" else 1, 8),
               sample([99 if variant == "dangling" else 10], 1, 7))
    mappings = (message(1, 0x1000, 0x2000, 0, text("/opt/app")), message(2, 0x8000, 0x9000, 0, text("/lib/libz.so")))
    locations = (message(40, 2, 0x8010), message(10, 1, 0x1010, message(5, 12)), message(20, 1, 0x1020, message(6, 22)),
                 message(30, 1, 0x1030, (message(7, 31), message(6, 24))))
    functions = tuple(message(number, text(name), text(name), text("app.go"), line)
                      for number, name, line in ((5, "main", 10), (6, "walk", 20), (7, "step", 30)))
    tail = field(10, 2_500_000_000) + field(11, types[1]) + field(12, 10_000_000)
    if variant == "default":
        tail += field(14, text("samples"))
    return message(types, samples, mappings, locations, functions, text.table()) + tail


def addresses(path, build_id, offset):
    """One sample at this offset of a binary, with no name."""
    text = Strings({"": 0})
    start = 0x550000000000
    return message(message(text("samples"), text("count")), message([1], [4]),
                   message(1, start, start + (1 << 20), 0, text(path), text(build_id)),
                   message(1, 1, start + int(offset, 16)), (), text.table())


if __name__ == "__main__":
    variant, *arguments = sys.argv[1:] or [""]
    sys.stdout.buffer.write(addresses(*arguments) if variant == "addresses" else small(variant))

"""Writes a CPU profile of 300,000 different stacks through 20,000 functions to standard output."""
import gzip
import random
import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent.parent / "data" / "pprof"))
from make import Strings, field, message  # noqa: E402

STACKS, FUNCTIONS, SITES = 300_000, 20_000, 3
random.seed(1)
text = Strings({"": 0})
types = (message(text("samples"), text("count")), message(text("cpu"), text("nanoseconds")))
functions = tuple(message(f + 1, *[text(f"example.org/service/package{f // 100}.(*Handler).Step{f}")] * 2,
                          text(f"/src/service/package{f // 100}/file{f // 10}.go"), f % 10 * 50 + 1)
                  for f in range(FUNCTIONS))
locations = tuple(message(n + 1, 1, 0x400000 + 16 * n, message(n // SITES + 1, n // SITES % 10 * 50 + 2 + n % SITES))
                  for n in range(FUNCTIONS * SITES))

# Like a real program's, each new stack branches off an earlier one.
stacks = [(1,)]
seen = set(stacks)
while len(stacks) < STACKS:
    base = random.choice(stacks)
    stack = base[:max(1, min(len(base), 60) - random.randint(0, 4))]
    stack += tuple(random.randrange(len(locations)) + 1 for _ in range(random.randint(1, 6)))
    if stack not in seen:
        seen.add(stack)
        stacks.append(stack)
random.shuffle(stacks)
counts = (int(random.paretovariate(1.5)) for _ in stacks)
samples = tuple(message(list(reversed(stack)), [count, count * 10_000_000]) for stack, count in zip(stacks, counts))
mapping = message(1, 0x400000, 0x800000, 0, text("/srv/service")) + field(7, 1)
profile = message(types, samples, mapping, locations, functions, text.table()) + field(11, types[1])
sys.stdout.buffer.write(gzip.compress(profile + field(12, 10_000_000), 6, mtime=0))

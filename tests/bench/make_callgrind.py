"""Writes 68 MB to standard output, as callgrind --dump-instr=yes --cache-sim=yes does for a large program."""
import random
import sys

SIZE, FUNCTIONS, FILES, EVENTS = 68_000_000, 30_000, 1500, 9
random.seed(1)
defined = set()


def name(kind, number):
    text = {"ob": f"/opt/lib/libpart{number}.so", "fl": f"/src/project/part{number % 20}/file{number}.cpp",
            "fn": f"project::Part{number % 20}::step_{number}(std::vector<double, std::allocator<double> > const&)"}
    is_new = (kind, number) not in defined
    defined.add((kind, number))
    return f"({number + 1}) {text[kind]}" if is_new else f"({number + 1})"


def costs(count):
    return [count] + [random.choice((0, count, count // 7)) for _ in range(random.choice((0, 0, 1, 2, 2, 5, 8)))]


blocks, totals, size, inclusive = [], [0] * EVENTS, 0, {}
for function in range(FUNCTIONS - 1, -1, -1):
    lines = [f"\nob={name('ob', function % 20)}", f"fl={name('fl', function % FILES)}", f"fn={name('fn', function)}",
             f"{0x1000 + 512 * function:#x} {1000 + function // FILES * 100} 1"]
    totals[0] += 1
    inclusive[function] = 1
    size += sum(map(len, lines)) + len(lines)
    while size < SIZE * (FUNCTIONS - function) / FUNCTIONS:
        count, first = int(random.paretovariate(0.7)) * 3, len(lines)
        for _ in range(random.randint(4, 20)):
            own = costs(count)
            lines.append(f"+{random.randint(1, 7)} {random.choice(('*', '*', '*', '+1', '+2', '-1'))} " + " ".join(map(str, own)))
            inclusive[function] += count
            for event, cost in enumerate(own):
                totals[event] += cost
        if function < FUNCTIONS - 1 and random.random() < 0.5:
            callee = random.randrange(function + 1, FUNCTIONS)
            share = inclusive[callee] // 8 + 1
            inclusive[function] += share
            lines += [f"cob={name('ob', callee % 20)}", f"cfi={name('fl', callee % FILES)}", f"cfn={name('fn', callee)}",
                      f"calls={count} {0x1000 + 512 * callee:#x} 1000", "* * " + " ".join(map(str, costs(share)))]
        elif random.random() < 0.4:
            lines += [f"fi={name('fl', random.randrange(20))}", "+2 * 1", f"fe={name('fl', function % FILES)}"]
            totals[0] += 1
        size += sum(len(line) + 1 for line in lines[first:])
    blocks.append("\n".join(lines))
totals = " ".join(map(str, totals))
sys.stdout.write("# callgrind format\nversion: 1\ncreator: callgrind-3.19.0\npid: 1\ncmd:  ./large\npart: 1\n\n"
                 f"positions: instr line\nevents: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nsummary: {totals}\n")
print(*blocks, f"\ntotals: {totals}", sep="\n")

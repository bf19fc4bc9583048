"""Checks what must hold for any input, on random studies. usage: properties.py PROFSHEET [FIRST_SEED [COUNT]]"""
import collections
import csv
import io
import math
import random
import subprocess
import sys

PROFSHEET = sys.argv[1]
LEVELS = {"function": ("function", "module", "file", "line"), "module": ("module",),
          "region": ("region",), "category": ("category",)}
FIGURES = ("coverage", "time", "cost", "max", "threads", "dev_coverage", "dev_time")
SPELLINGS = ["f{}", "f{}.isra.0", "f{}.cold", "f{}._omp_fn.0", "f{}._omp_fn.1", "ns::g<{}, int>(char const*)",
             "main::{{lambda(int)#{}}}::operator()(int) const", '=say "{}"; é', "@plt{}", "MPI_Wait{}", "0x{}"]
MODULES = ["app", "app", "app", "libm.so.6", "libgomp.so.1", "libsolver.so"]


def profsheet(*arguments):
    return subprocess.run([PROFSHEET, *arguments, "--quiet"], check=True, stdout=subprocess.PIPE).stdout.decode()


def table(*arguments):
    return list(csv.DictReader(io.StringIO(profsheet("table", "--format", "csv", *arguments), newline="")))


def random_code(rng):
    """Functions with clones, bodies and namesakes. All have a place, and no two namesakes share one."""
    code = {}
    for line in range(1, rng.randint(3, 40)):
        name = rng.choice(SPELLINGS).format(rng.randint(1, 4))
        code[name, rng.choice(MODULES), rng.choice(["a/x.c", "b/x.c", "y.c"])] = line
    return [(*key, line, line) for key, line in code.items()]


def write_part(rng, path, code, threads):
    with open(path, "w", newline="", encoding="utf-8") as file:
        out = csv.writer(file)
        out.writerow(["function", "module", "file", "line", "id", "thread", "time"])
        for thread in threads:
            for function in rng.sample(code, rng.randint(1, len(code))):
                out.writerow([*function, thread, rng.randint(1, 4000) / 64])


def write_manifest(path, parts):
    """The parts of a run are read in the order of their names."""
    for position, part in enumerate(parts):
        with open(part, "rb") as source, open(f"{path}-{position}.csv", "wb") as copy:
            copy.write(source.read())
    with open(path, "w", encoding="utf-8") as file:
        file.write(f'<report><run name="all" parts="{path}-*.csv"/></report>')
    return path


def assert_same(first, second, keys=(), figures=FIGURES):
    def listed(rows):
        return sorted(([row.get(key, "") for key in ("run", *keys)],
                       [round(float(row.get(figure) or -1), 6) for figure in figures]) for row in rows)
    assert len(first) == len(second), (len(first), len(second))
    for (name, values), (other_name, other_values) in zip(listed(first), listed(second)):
        assert name == other_name and all(abs(a - b) < 2e-6 for a, b in zip(values, other_values)), \
            (name, values, other_name, other_values)


def check_coverage_adds_up(runs):
    for level in LEVELS:
        totals = collections.Counter()
        for row in table("--by", level, *runs):
            totals[row["run"]] += float(row["coverage"])
        assert len(totals) == len(runs) and all(math.isclose(total, 100) for total in totals.values()), totals


def check_order_of_parts(rng, seed, parts):
    forward = write_manifest(f"forward{seed}", parts)
    shuffled = write_manifest(f"shuffled{seed}", rng.sample(parts, len(parts)))
    assert_same(table(forward), table(shuffled), ("function", "module"))


def check_snapshot_round_trip(parts):
    profsheet("snapshot", parts[0], "-o", "copy.psheet")
    assert table("run=copy.psheet") == table(f"run={parts[0]}")


def check_csv_round_trip(runs):
    with open("copy.csv", "w", newline="", encoding="utf-8") as file:
        file.write(profsheet("table", "--format", "csv", "--exact-names", *runs))
    assert_same(table("--exact-names", *runs), table("--exact-names", "copy.csv"), LEVELS["function"])


def check_no_change_against_itself(parts):
    rows = table(f"a={parts[0]}", f"b={parts[0]}")
    later = [row for row in rows if row["run"] == "b"]
    assert 2 * len(later) == len(rows)
    assert all(float(row["delta"]) == 0 and row["verdict"] in ("same", "unsure") for row in later), later


def main():
    first, count = [int(word) for word in sys.argv[2:]] + [1, 6][len(sys.argv) - 2:]
    for seed in range(first, first + count):
        print("seed", seed, flush=True)
        rng = random.Random(seed)
        code = random_code(rng)
        parts = [f"part{number}.csv" for number in range(rng.randint(2, 4))]
        for number, part in enumerate(parts):
            write_part(rng, part, code, range(10 * number, 10 * number + rng.randint(1, 5)))
        runs = [f"run{number}={part}" for number, part in enumerate(parts)]
        check_coverage_adds_up(runs)
        check_order_of_parts(rng, seed, parts)
        check_snapshot_round_trip(parts)
        check_csv_round_trip(runs)
        check_no_change_against_itself(parts)


main()

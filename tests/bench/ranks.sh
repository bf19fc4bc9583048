#!/bin/bash
# Merges rank snapshots of 2,000 functions each into a report. The target for 4,096 is 3 s and 500 MB on two cores.
# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"
have zstd || exit 0

# make_ranks FOLDER COUNT: each function has a source range, a cost, samples and wall time.
make_ranks() {
    [ -f "$1.done" ] && return
    mkdir -p "$1"
    python3 - "$1" "$2" <<'PYTHON'
import random, sys
folder, count = sys.argv[1], int(sys.argv[2])
random.seed(1)

def functions():
    order = random.sample(range(2000), 2000)
    samples = [1 + int(20000 / (f + 1) * random.uniform(0.9, 1.1)) for f in order]
    lines = ["module\tsolver\t/opt/solver/bin/solver\t\t1", *(f"text\tsrc/part{i}.cpp" for i in range(100)),
             "text\tGNU C++17 12.2.0 -O3 -march=native -g"]
    for f in order:
        line = 10 + f // 100 * 40
        lines += [f"function\tsolver::Part{f % 100}::kernel_{f}(Grid const&, double)\t0\t{f % 100}\t{line}\t100",
                  f"range\t{f % 100}\t{line}\t{line + 30}"]
    for head, value in ("costs\t0\t0", lambda n: n * 1000000), ("figures\t0\tsamples", int), ("figures\t0\twall", lambda n: n / 1000):
        lines.append(head + "".join(f"\t{i}\t{value(n)}" for i, n in enumerate(samples)))
    return "\n".join(lines), len(lines)

bodies = [functions() for _ in range(16)]
for rank in range(count):
    body, length = bodies[rank % 16]
    with open(f"{folder}/rank-{rank}", "w") as out:
        out.write(f"psheet\t1\nprofile\tperf.data\t\t\tjob\t0\t170\t1\t\t{count}\t1\t1\nevent\tcpu-clock\ts\t1e-9\n"
                  f"thread\t{rank}\t0\n{body}\nend\t{length + 5}\n")
PYTHON
    (cd "$1" && zstd -q --rm --check rank-* && python3 -c '
import os
for name in os.listdir():
    os.rename(name, name.replace(".zst", ".psheet"))')
    touch "$1.done"
}

echo "Rank snapshots"
for count in 410 4096; do
    make_ranks "ranks-$count" "$count"
    measure "report of $count ranks" "$PROFSHEET" report "ranks-$count" -o ranks-report --jobs 2 --quiet
done

#!/bin/bash
# On real recordings, the gate passes repeats of one binary and names a planted slowdown.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need cc perf
perf record -q -e cpu-clock -o probe.data true 2>/dev/null || skip "perf cannot record here"

cat >model.c <<'C'
#define WORK(name, rounds)                                                                                   \
    __attribute__((noinline)) double name(double x)                                                          \
    {                                                                                                        \
        for (long i = 0; i < (rounds); i++)                                                                  \
            x = x * 0.999 + __LINE__;                                                                        \
        return x;                                                                                            \
    }
WORK(assemble, 20000)
WORK(sweep, 15000)
WORK(solve, SOLVE)
WORK(reduce, 8000)
WORK(pack, 7000)

int main(int argc, char **argv)
{
    double x = argc;
    for (int step = 0; step < 1000; step++)
        x = pack(reduce(solve(sweep(assemble(x)))));
    return x < 0;
}
C
cc -O1 -g -DSOLVE=10000 model.c -o good
cc -O1 -g -DSOLVE=20000 model.c -o bad

# In turns, so that a change in the machine's load falls on all three.
for _ in 1 2 3 4 5; do
    for pair in old=good same=good slow=bad; do
        profsheet record -q -F 4000 --append -o "${pair%=*}" -- "./${pair#*=}"
    done
done
expect_status 0 gate old same
expect_status 1 gate old slow --json gate.json
python3 -c '
import json
findings = json.load(open("gate.json"))["runs"][0]["findings"]
assert [f["name"] for f in findings if f["level"] == "function" and f["outcome"] == "regression"] == ["solve"]' ||
    fail "the gate blames others: $(cat out)"

profsheet publish model=old --site site --date 2026-03-01 -q
expect_status 0 gate model=same --site site
expect_status 1 gate model=slow --site site
expect_text out "function solve"
cat out

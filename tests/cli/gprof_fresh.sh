# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

need gprof cc

cc -g -O1 -fno-inline -pg -pthread "$SOURCE_ROOT/tests/data/callgrind/program.c" -o program ||
    skip "the compiler cannot instrument for gprof"
./program 1500
expect_refusal "gprof PROGRAM gmon.out" table gmon.out
gprof -b -p program >flat.txt
own=$(awk '$NF == "spin" { print $3 + 0 }' flat.txt)
[ "${own:-0}" != 0 ] || skip "gprof takes no samples here"
inclusive=$(gprof -b -q program | awk '/^\[/ && $(NF - 1) == "work" { print $3 + $4 }')

for options in "" --brief --traditional --display-unused-functions; do
    # shellcheck disable=SC2086 # no option is one of the cases
    gprof $options program >gprof.txt
    load gprof.txt
    expect_row spin "cost=$own"
    expect_row work "inclusive=$inclusive"
done

gprof --line program >lines.txt
load lines.txt
expect_near "$(cell out cost function=spin)" "$own" 0.03

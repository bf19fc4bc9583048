# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

need valgrind callgrind_annotate cc

cc -g -O1 -fno-inline -pthread "$SOURCE_ROOT/tests/data/callgrind/program.c" -o program
record() { valgrind -q --tool=callgrind "$@" ./program || skip "valgrind cannot run here"; }

# annotated FUNCTION OPTION... FILE: what callgrind_annotate gives the function.
annotated() {
    callgrind_annotate --auto=no --threshold=100 --show=Ir "${@:2}" |
        awk -v name="program.c:$1 [" 'index($0, name) { gsub(",", "", $1); print $1; exit }'
}

record --dump-instr=yes --collect-jumps=yes --cache-sim=yes --callgrind-out-file=whole.out
load whole.out
for function in main work spin fibonacci "fibonacci'2" even odd; do
    expect_equal "$(cell out cost "function=$function")" "$(annotated "$function" whole.out)"
done
for function in main work fibonacci even odd; do
    expect_equal "$(cell out inclusive "function=$function")" "$(annotated "$function" --inclusive=yes whole.out)"
done
expect_equal "$(cell out module function=spin)" program
spin=$(cell out cost function=spin)
inclusive=$(cell out inclusive function=fibonacci)
expect_status 0 table --format csv whole.out
expect_equal "$(cell out inclusive function=fibonacci)" "$inclusive"

mkdir threads
record --separate-threads=yes --callgrind-out-file=threads/callgrind.out.%p
load threads
expect_row spin "cost=$spin" threads=3
most=$(for file in threads/*-0?; do annotated spin "$file"; done | sort -n | tail -1)
expect_row spin "max=$most"

mkdir dumps
record --dump-every-bb=50000 --callgrind-out-file=dumps/callgrind.out.%p
load dumps
expect_row spin "cost=$spin" threads=
expect_row fibonacci "inclusive=$inclusive"

record --separate-threads=yes --combine-dumps=yes --dump-every-bb=50000 --compress-strings=no --compress-pos=no \
    --callgrind-out-file=combined.out
load combined.out
expect_row spin "cost=$spin" threads=3

valgrind -q --tool=cachegrind --cachegrind-out-file=cachegrind.out ./program
load cachegrind.out
expect_row spin "cost=$spin"

# shellcheck shell=bash
# Fresh recordings of C and Fortran against `perf report`, and what happens when binaries go or change.
# shellcheck source=tests/perf/lib.sh
. "$SOURCE_ROOT/tests/perf/lib.sh"

need gcc gfortran objcopy c++filt
need_recording
agrees() { python3 "$PROGRAMS/compare.py" "$PROFSHEET" "$1" || fail "perf report differs"; }

gcc -O1 -g -pthread "$PROGRAMS/family.c" -o family -ldl
gcc -O1 -g -fPIC -c "$PROGRAMS/plugin.c" -o first.o
gcc -O1 -g -fPIC -DSECOND -c "$PROGRAMS/plugin.c" -o second.o
gcc -shared first.o second.o -o plugin.so
gfortran -O1 -g -fno-inline -no-pie "$PROGRAMS/wave.f90" -o wave
objcopy --only-keep-debug wave wave.symbols
objcopy --strip-all --add-gnu-debuglink=wave.symbols wave

record family.data ./family ./plugin.so ./wave
agrees family.data
table family.data
expect_cost in_thread in_child physics::advance damp_
expect_equal "$(cell out threads function=in_thread)" 2
expect_equal "$(cell out id function=helper | sort -u | wc -l)" 2
expect_equal "$(cell out line function=physics::advance)" 4

# Without its debug file the program is one row, and with only that file it has its names.
rm -r .debug
mkdir kept
mv wave.symbols kept
table family.data
expect_equal "$(cell out function module=wave)" "[unknown]"
expect_text err "as the symbols are stripped"
rm wave
mv kept/wave.symbols kept/wave.debug
table --symbols kept family.data
expect_cost physics::advance

build() { printf 'void %s(void) { for (volatile long i = 0; i < 30000000; i++); }\nint main(void) { %s(); }\n' "$1" "$1" | gcc -x c - -o "$2"; }
build before program
build afterwards other
record ids.data -N ./program
record no-ids.data -B -N ./program
perf record -q --no-bpf-event -e cpu-clock -o - ./program >pipe.data
for recording in ids.data no-ids.data pipe.data; do
    table $recording
    expect_cost before
done
expect_nameless() {
    for recording in ids.data no-ids.data pipe.data; do
        table $recording
        expect_equal "$(cell out function module=program)" "[unknown]"
    done
}
sleep 0.1
cp -p other program # the same inode
expect_nameless
build afterwards program
touch ./*.data # as a copy of the recordings would
expect_nameless

# perf notes the build id of what is there when it ends.
build before program
record replaced.data sh -c './program; sleep 0.2; cp other new; mv new program; ./program; ./program; ./program'
table replaced.data
expect_cost afterwards
expect_near "$(cell out coverage module=program 'function=[unknown]')" 30 25

# perf is killed between two writes, and the program runs on.
perf record -q --no-bpf-event -e cpu-clock -m 1 -o - sh -c "./program; ./program; kill -9 \$PPID" >killed.data || true
table killed.data
expect_text err "cut short"

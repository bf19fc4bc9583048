# shellcheck shell=bash
# From arguments to runs, repeats and parts, and back through profsheet init.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

# profile PATH SECONDS
profile() {
    mkdir -p "$(dirname "$1")"
    printf 'function,thread,time\nwork,0,%s\n' "$2" >"$1"
}
# expect_runs "NAME:REPEATS:THREADS:TIME ..." ARGUMENT...: also through the manifest that init writes for them.
expect_runs() {
    expect_status 0 table --by run --format csv "${@:2}"
    expect_equal "$(paste -d: <(cell out run) <(cell out repeats) <(cell out threads) <(cell out time) | paste -sd' ')" "$1"
    profsheet init "${@:2}" >made.xml
    profsheet table made.xml --by run --format csv --quiet | cmp - out || fail "init gives other runs for ${*:2}"
}

profile gcc/p.csv 4
profile clang/p.csv 2
profile n=8/p.csv 1
expect_runs "p:1:1:4" gcc/p.csv
expect_runs "gcc:1:1:4 clang:1:1:2 n=8:1:1:1" gcc/p.csv clang/p.csv n=8/p.csv
expect_runs "a:2:1:3 n=8:1:1:1" a=gcc/p.csv n=8=n=8/p.csv a=clang/p.csv
expect_runs '<"&>:1:1:4' '<"&>=gcc/p.csv'
expect_runs "p:1:1:4 p (2):1:1:4" gcc/p.csv gcc/p.csv
expect_runs "p (2):1:1:4 p:1:1:2" gcc/p.csv p=clang/p.csv
expect_equal "$(gzip <gcc/p.csv | profsheet table - --format csv | cell /dev/stdin run)" stdin
HOME=$PWD profsheet init "$PWD/gcc/p.csv" >home.xml
expect_text home.xml 'path="~/gcc/p.csv"'
HOME=$PWD expect_status 0 table home.xml

# Two files that call their runs alike do not make repeats.
printf 'run,function,time\nx,f,1\ny,f,2\n' | tee monday.csv >friday.csv
expect_runs "x:1::1 y:1::2" monday.csv
expect_runs "monday/x:1::1 monday/y:1::2 friday/x:1::1 friday/y:1::2" monday.csv friday.csv

for rank in $(seq 40); do profile "mpi/rank-$rank.csv" "$rank"; done
echo "job 17 ended" >mpi/log.txt
expect_runs "mpi:1:40:40" mpi
expect_text err "The 40 profiles in 'mpi' were taken as the parts"
expect_text err "1 file that is no profile was passed over"
expect_runs "few:1:9:9" 'few=mpi/rank-?.csv'
cmp <(profsheet table mpi --by thread --format csv -q --jobs 1) <(profsheet table mpi --by thread --format csv -q --jobs 7)
: >mpi/rank-41.csv
expect_refusal "mpi/rank-41.csv: it is named like" table mpi
profile mpi/rank-7.csv bad
profile mpi/rank-8.csv bad
expect_refusal "mpi/rank-7.csv:2:" table mpi --jobs 7

# The same rank twice shows two executions. They are repeats only under one name.
mkdir twice
printf 'function,rank,time\nf,0,1\n' >twice/a.csv
printf 'function,rank,time\nf,0,3\n' >twice/b.csv
expect_runs "a:1:1:1 b:1:1:3" twice
expect_text err "2 separate executions"
expect_runs "both:2:1:2" both=twice

profile all/serial/repeat-1.csv 1
profile all/serial/repeat-2.csv 3
for part in {1,2}/rank-{0,1,2}; do profile "all/parallel/repeat-$part.csv" 5; done
expect_runs "serial:2:1:2" all/serial
expect_runs "parallel:2:3:5 serial:2:1:2" all

: >all/serial/repeat-3.psheet
expect_refusal "repeat-3.psheet: it is named like" table all
rm all/serial/repeat-3.psheet

profile idle/rank-0.csv 0
profile idle/rank-1.csv 0
expect_refusal "idle: there are no samples or costs" table idle
profile idle/rank-1.csv 1
expect_status 0 table idle
printf 'function,cost,unit\nf,1,bytes\n' >idle/rank-2.csv
expect_refusal "so they are no parts of one execution" table idle

mkdir empty loop
ln -s . loop/again
expect_refusal "empty: there is no profile here" table empty
expect_refusal "4 deep at most" table loop
expect_refusal "absent.csv: cannot open" table x=absent.csv
expect_refusal "no file matches 'absent*'" table 'x=absent*'
expect_refusal "lacks its path" table x=
expect_refusal "a manifest must be the only input" table made.xml gcc/p.csv
expect_refusal "a manifest already" init made.xml

# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/callgrind

load "$data/recursion.out"
expect_row main cost=20 inclusive=198 unit=Ir module=app file=app.c line=10 threads=
expect_row walk cost=70 inclusive=170 line=20
expect_row "walk'2" cost=66 inclusive=70
expect_row "(below main)" cost=30 module=libc.so.6 file=
expect_row helper cost='8|4' file='other.c|app.c'
load "$data/recursion.out" --metric Dr
expect_row walk cost=10 inclusive=30 unit=Dr
load "$data/recursion.out" --by module
expect_row app cost=168 inclusive=198
load "$data/recursion.out" --by line
expect_row inline.h:7 cost=20
expect_row app.c:13 cost=10
expect_private "$data/recursion.out"

# Folded, a function holds its deeper levels once.
expect_status 0 table --format csv "$data/recursion.out"
expect_row walk cost=136 inclusive=170

# Counts are exact, so the gate needs no repeats.
sed 's/^0x9000 0 30 5/0x9000 0 130 5/; s/^totals: 198/totals: 298/' "$data/recursion.out" >slower.out
expect_status 1 gate "old=$data/recursion.out" new=slower.out

load "$data/cachegrind.out"
expect_row solve cost=53 inclusive= file=/src/app.c line=20
load "$data/python.out"
expect_row __init__ cost='7e-06|2e-06' inclusive='7e-06|9e-06' unit='s|s'

sed 's/^events: ns/events: Ticks/' "$data/python.out" >ticks.out
echo '<report><run name="r" path="ticks.out" unit="ms"/></report>' >ticks.xml
load ticks.xml
expect_row __init__ cost='7|2' unit='s|s'

sed 's/^events: Ir Dr/event: sysTime : sysTime (elapsed ms)\nevents: Ir sysTime/' "$data/recursion.out" >system.out
load system.out --metric sysTime
expect_row walk cost=0.01 unit=s

# Threads and dumps, as files of their own or as the parts of one file.
mkdir threads
: >threads/callgrind.out.41
for thread in 1 2; do
    for part in 1 2; do
        sed "s/^part: 1/part: $part\nthread: $thread/" "$data/recursion.out" >"threads/callgrind.out.41.$part-0$thread"
    done
done
load threads
expect_row walk cost=280 inclusive=680 threads=2 max=140
cat threads/* >combined.out
expect_same_table threads combined.out

# Two processes are two executions, unless they are MPI ranks.
mkdir processes ranks
for process in 41 42; do
    sed "s/^pid: 41/pid: $process/" "$data/recursion.out" >processes/callgrind.out.$process
    sed s/libc.so.6/libmpi.so.40/ processes/callgrind.out.$process >ranks/callgrind.out.$process
done
load processes
expect_row main cost='20|20'
load ranks
expect_row main cost=40 threads=2

sed 's/$/ \r/' "$data/recursion.out" | gzip >packed.out
expect_same_table "$data/recursion.out" packed.out

expect_cuts_refused "$data/recursion.out" cut.out cut.out "$(($(wc -c <"$data/recursion.out") - 5))"
expect_cuts_refused "$data/cachegrind.out" cut.out cut.out "$(($(wc -c <"$data/cachegrind.out") - 4))"
sed '/^0x3000 30 4/d' "$data/recursion.out" >damaged.out
expect_refusal "add up to 194" table damaged.out
sed 's/^fn=(6)$/fn=(60)/' "$data/recursion.out" >damaged.out
expect_refusal "damaged.out:55: the name (60) was never defined" table damaged.out
sed 's/^4 7 0/4 -7 0/' "$data/cachegrind.out" >difference.out
expect_refusal "difference.out:10:" table difference.out
sed 's/^4 7 0/4 7x 0/' "$data/cachegrind.out" >damaged.out
expect_refusal "damaged.out:10:" table damaged.out

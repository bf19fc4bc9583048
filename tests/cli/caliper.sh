# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/caliper

load "$data/ranks.cali"
expect_row "solve<a,b>=1" cost=8 max=5 threads=2 unit=s
expect_row main cost=2 inclusive=10
expect_row "[outside any region]" cost=0.5
expect_no_text err assumed
expect_private "$data/ranks.cali"
expect_text private/report.html "gcc 12"

# Reduced over four ranks, the slowest of which took 10.5 s.
expect_reduced() {
    load "$1"
    expect_row solve cost=28 inclusive=36 time=7.35 max= threads=
    expect_row MPI_Wait cost=8 max=3
}
expect_reduced "$data/reduced.cali"
sed -E 's/=17,data=([^=]*=[^=]*)=.*/,data=\1/' "$data/reduced.cali" >means.cali
expect_reduced means.cali
cat "$data/reduced.cali" - >series.cali <<'EOF'
__rec=node,id=30,attr=8,data=spot.channel,parent=12
__rec=node,id=31,attr=8,data=sum#sum#time.duration,parent=14
__rec=ctx,ref=22,attr=30=31,data=timeseries=36.0
EOF
expect_reduced series.cali
sed /ref=22/d "$data/reduced.cali" >gap.cali
load gap.cali
expect_row main cost=32 inclusive=40

load "$data/sampled.json"
expect_row solve cost=0.05 inclusive=0.06 samples=10 max=0.03 module=app
expect_row "[unknown]" cost=0.01 module=libm.so.6
expect_text err "microseconds were assumed"
load "$data/sampled.json" --by line
expect_row app.c:21 cost=0.05 threads=2
echo "<report><run name='r' path='$data/sampled.json' unit='ms'/></report>" >unit.xml
load unit.xml
expect_row solve cost=50
expect_no_text err assumed

mkdir ranks
for rank in 0 1; do
    grep -v "^__rec=ctx.*=$((1 - rank))\$" "$data/ranks.cali" >ranks/$rank.cali
done
expect_same_table "$data/ranks.cali" ranks

expect_cuts_refused "$data/ranks.cali" cut.cali cut.cali "$(sed '$d' "$data/ranks.cali" | wc -c)"
expect_cuts_refused "$data/sampled.json" cut.json cut.json
sed /id=22/d "$data/ranks.cali" >damaged.cali
expect_refusal damaged.cali:12: table damaged.cali
sed 's/null/17/' "$data/sampled.json" >damaged.json
expect_refusal "row 2" table damaged.json

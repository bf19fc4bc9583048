# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/tau
solve="void solve(int) C [{app.c} {20,1}-{41,1}]"

expect_timers() {
    load "$1"
    expect_row "$solve" cost=8 inclusive=10 max=5 threads=2 coverage=50 unit=s file=app.c line=20
    expect_row "MPI_Wait()" cost=6 inclusive=6
    expect_row ".TAU application" cost=2 inclusive=16
    expect_equal "$(wc -l <out)" 4
}
expect_timers "$data/paths"
load "$data/paths" --by category
expect_row MPI cost=6
expect_row application inclusive=16
load "$data/paths" --metric "sampled TIME"
expect_row poll cost=0.06 samples=6 unit=s
expect_private "$data/paths"

# Paths cut to two timers, and no paths at all, give the same functions.
mkdir pairs flat
for rank in 0 1; do
    sed 's/^".TAU application => \(void.* => \)/"\1/' "$data/paths/profile.$rank.0.0" >pairs/profile.$rank.0.0
    sed '/ => /d; 1s/^10/7/' "$data/paths/profile.$rank.0.0" >flat/profile.$rank.0.0
done
expect_timers pairs
expect_timers flat
echo '<report><run name="r" parts="flat/profile.*"/></report>' >parts.xml
expect_timers parts.xml

mkdir -p metrics/MULTI__{PAPI_TOT_CYC,TIME}
for rank in 0 1; do
    cp flat/profile.$rank.0.0 metrics/MULTI__TIME
    sed 1s/TIME/PAPI_TOT_CYC/ flat/profile.$rank.0.0 >metrics/MULTI__PAPI_TOT_CYC/profile.$rank.0.0
done
expect_timers metrics
load metrics --metric PAPI_TOT_CYC
expect_row "$solve" cost=8000000 unit=PAPI_TOT_CYC

expect_cuts_refused "$data/paths/profile.1.0.0" flat/profile.1.0.0 flat "$(sed '/aggregates/,$d' "$data/paths/profile.1.0.0" | wc -c)"
: >flat/profile.1.0.0
expect_refusal flat/profile.1.0.0 table flat
mv pairs/profile.1.0.0 pairs/profile.2.0.0
load pairs
expect_text err "no file for rank 1"

# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/pprof

gzip <"$data/small.pb" >small.pb.gz
load small.pb.gz
expect_row main cost=0.01 inclusive=0.12 module=app unit=s file=app.go line=10
expect_row walk cost=0.03 inclusive=0.1
expect_row step cost=0.07 samples=7 threads=2 max=0.05
expect_row "[unknown]" cost=0.01 module=libz.so
load small.pb.gz --by line
expect_row app.go:22 cost=0.03 function=walk
expect_private small.pb.gz

# The period makes seconds of a count.
python3 "$data/make.py" default >default.pb
load default.pb
expect_row step cost=7 unit=samples max=0.05 time_unit=s

expect_cuts_refused small.pb.gz cut.pb.gz cut.pb.gz
expect_cuts_refused "$data/small.pb" cut.pb cut.pb "$(($(wc -c <"$data/small.pb") - 22))"
python3 "$data/make.py" dangling >dangling.pb
expect_refusal "dangling.pb: offset " table dangling.pb
python3 "$data/make.py" negative >negative.pb
expect_refusal "difference of two profiles" table negative.pb

# Addresses are named only from the recorded binary.
need cc nm
cc -g -fPIE -pie -pthread -Wl,--build-id=0x0123456789abcdef "$SOURCE_ROOT/tests/data/callgrind/program.c" -o program
offset=$(nm program | awk '$3 == "fibonacci" { print $1 }')
python3 "$data/make.py" addresses "$PWD/program" 0123456789abcdef "$offset" >addresses.pb
load addresses.pb
expect_row fibonacci cost=4 module=program
python3 "$data/make.py" addresses "$PWD/program" fedcba9876543210 "$offset" >addresses.pb
load addresses.pb
expect_row "[unknown]" cost=4 module=program
expect_text err "no name"

# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

need go

# The test's home may not be writable, and nothing is to be fetched.
export GOCACHE=${GOCACHE:-$PWD/cache} GOTOOLCHAIN=local GOPROXY=off CGO_ENABLED=0
go build -o program "$SOURCE_ROOT/tests/data/pprof/program.go"
./program

# agree FILE TYPE UNIT SCALE: each function has pprof's own and cumulative value.
agree() {
    go tool pprof -symbolize=none -top -nodefraction=0 -nodecount=1000 "-sample_index=$2" "-unit=$3" "$1" >top.txt
    load "$1" --metric "$2"
    python3 - "$4" <<'EOF' || fail "$1 differs from go tool pprof"
import csv, re, sys
ours = {row["function"]: [round(float(row[key]) * float(sys.argv[1])) for key in ("cost", "inclusive")]
        for row in csv.DictReader(open("out"))}
rows = re.findall(r"^ *(\d+)\w* +\S+% +\S+% +(\d+)\w* +\S+% +(.+?)(?: \(\S*inline\))?$", open("top.txt").read(), re.M)
theirs = {name: [int(own), int(cumulative)] for own, cumulative, name in rows if int(cumulative)}
assert any(name.startswith("main.") for name in theirs) and ours == theirs, (ours, theirs)
EOF
}
agree cpu.pb.gz cpu ns 1e9
agree heap.pb.gz alloc_space B 1

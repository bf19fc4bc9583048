#!/bin/bash
# Makes tests/data/perf-data and tests/data/perf-script again, with perf's own answers. The recordings get no
# environment and a made-up host name.
set -euo pipefail
tests=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$tests/perf/tiny.c" .
gcc -O0 -g -fdebug-prefix-map="$work"=/fixture -nostdlib -static -Wl,--build-id,--eh-frame-hdr,-z,noseparate-code tiny.c -o tiny

record() { env -i "$(command -v perf)" record -q -N --no-bpf-event -e cpu-clock:u -c 4000000 "$@" ./tiny; }
record -g -o chains.data
record --buildid-mmap -z -o - >pipe-zstd.data
record --call-graph dwarf,256 -o dwarf.data
record --threads -o threads.data
rm -f ./*.old

for recording in *.data; do
    perf report -i "$recording" --stdio -q --no-children -g none -t , -F period,sym |
        sed -n "s/^ *\([0-9]*\) *,\[.\] \([a-z_]*\).*/$recording \2 \1/p"
done >expected.txt
python3 - chains.data pipe-zstd.data dwarf.data threads.data/data <<'END'
import os, pathlib, sys
for path in map(pathlib.Path, sys.argv[1:]):
    path.write_bytes(path.read_bytes().replace(os.uname().nodename.encode().ljust(64, b"\0"), b"fixture".ljust(64, b"\0")))
END
cp -r tiny ./*.data expected.txt "$tests/data/perf-data"
chmod -R a+rX "$tests/data/perf-data"
chmod a-x "$tests/data/perf-data/tiny"
perf script -i chains.data >"$tests/data/perf-script/chains.txt"
perf script -i dwarf.data -F +pid,+srcline >"$tests/data/perf-script/inlined.txt"

#!/bin/bash
# The gate against a baseline.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/nights.sh
. "$SOURCE_ROOT/tests/nights.sh"

night_csv 1 1 1 5 >old.csv
night_csv 2 1 1 5 >same.csv
night_csv 3 1.15 1 5 >slower.csv
night_csv 4 1 1.1 5 >all.csv
expect_status 0 gate old.csv same.csv
expect_status 0 gate slower.csv old.csv
expect_status 1 gate slower.csv old.csv --baseline old
expect_status 1 gate old.csv all.csv
expect_text out "the whole run is"

expect_status 1 gate old=old.csv 'a|<b>=slower.csv' ok=same.csv --markdown gate.md --junit gate.xml --json gate.json
expect_text out "function solve in app is 1"
expect_no_text out sweep
expect_text gate.md "| \`solve\` |"
expect_no_text gate.md "a|<b>"
python3 - <<'PYTHON' || fail "wrong JUnit or JSON"
import json, xml.etree.ElementTree as tree
suite = tree.parse("gate.xml").find("testsuite")
assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
assert suite[0].get("name") == "a|<b>" and "solve" in suite[0].find("failure").get("message")
gate = json.load(open("gate.json"))
assert [gate["outcome"]] + [run["outcome"] for run in gate["runs"]] == ["regression", "regression", "pass"]
[finding] = gate["runs"][0]["findings"]
assert finding["name"] == "solve" and abs(finding["change"] - 0.15) < 0.03
PYTHON
expect_status 0 gate old.csv same.csv --format json
expect_text out '{"outcome": "pass"'

# A new name is no regression, and a new function is.
sed s/solve/solve_v2/ same.csv >renamed.csv
expect_status 0 gate old.csv renamed.csv
expect_text out "probably renamed"
{ cat same.csv && printf '%s,log_all,app,0.15\n' 1 2 3 4 5; } >added.csv
expect_status 1 gate old.csv added.csv
expect_text out "log_all in app is new"

# What cannot be decided.
printf 'function,module,file,line,time\nsolve(int),app,s.c,5,2\ndgemm,libblas.so,,,8\n' >a.csv
printf 'function,module,file,line,time\nsolve(int),app,s.c,5,2.5\ndgemm,libblas.so,,,8\n' >b.csv
printf 'function,coverage\nsolve(int),20\ndgemm,80\n' >shares.csv
expect_status 3 gate a.csv b.csv
expect_text out "noise is not known"
expect_status 3 gate old.csv
expect_status 3 gate a.csv shares.csv --limit 5%
printf '%s\n' 'psheet|1' 'profile|||||||||||||||1' 'event|time|s|1' 'thread' 'module|app|app' 'function|solve|0' \
    'costs|0|0|0|1' 'end|8' | tr '|' '\t' >cut.psheet
expect_status 3 gate old.csv cut.psheet --limit 5%
expect_text out "cut short"

# limited STATUS LIMIT [OLD NEW]
limited() {
    echo "<report><run name='old' path='${3:-a.csv}'/><run name='new' path='${4:-b.csv}'/><limit $2/></report>" >limit.xml
    expect_status "$1" gate limit.xml
}
limited 0 'rise="5%"'
limited 1 'rise="4.9%"'
expect_text out "solve(int) in app is 25 % slower"
expect_status 0 gate limit.xml --limit 6%
limited 1 'most="10.4"'
limited 0 'function="solve" rise="30%"'
limited 1 'function="solve" rise="20%"'
expect_text out "over the limit of +20 %"
limited 1 'function="solve" most="2.4"'
limited 0 'module="libblas*" rise="1%"'
limited 1 'module="app" rise="1%"'
limited 1 'region="s.c:*" rise="1%"'
limited 3 'function="slove" rise="20%"'
expect_text out "'slove' matches nothing"
limited 3 'run="other" rise="20%"'
limited 0 'function="solve" rise="30%"' old.csv slower.csv

# Exact counts need no repeats.
counts() { printf 'creator: callgrind-3.19.0\nevents: Ir\nfn=solve\n1 %s\nfn=rest\n1 9000\ntotals: %s\n' "$1" $(($1 + 9000)); }
counts 1000 >callgrind.out.1
counts 1020 >callgrind.out.2
expect_status 0 gate a=callgrind.out.1 b=callgrind.out.1
expect_status 1 gate a=callgrind.out.1 b=callgrind.out.2
expect_text out "the counts are exact"

expect_refusal "missing.csv" gate old.csv missing.csv
expect_refusal "--limit cannot be '0.05'" gate a.csv b.csv --limit 0.05
expect_refusal "this is an input" gate old.csv same.csv --json old.csv

# A run that waits longer fails as a whole, and the time in which no thread ran is no function to blame.
for pause in 1 2; do
    mkdir "pause-$pause"
    for repeat in 1 2 3; do
        LC_ALL=C awk -v pause="$pause" -v repeat="$repeat" 'BEGIN {
            for (i = 0; i < 200; i++)
                printf "app 7 %.6f: 1000000 cpu-clock: 4010 solve+0x0 (/opt/app)\n",
                    10 + i / 1000 + (i >= 100) * (pause + repeat / 1000)
        }' >"pause-$pause/repeat-$repeat.txt"
    done
done
expect_status 1 gate pause-1 pause-2
expect_text out "the whole run is"
expect_no_text out "no thread ran"

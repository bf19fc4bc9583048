#!/bin/bash
# The gate against a site's history.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/nights.sh
. "$SOURCE_ROOT/tests/nights.sh"

# tonight STATUS NIGHT_CSV_ARGUMENT...
tonight() {
    night_csv "${@:2}" >tonight.csv
    expect_status "$1" gate main=tonight.csv --site site
}

tonight 3 1
for day in 1 2 3 4; do publish_night site "$day"; done
tonight 3 5
expect_text out "4 of the 5 earlier nights"
expect_status 0 gate main=tonight.csv --site site --limit 5%
tonight 1 5 1.2 1 5
for day in 5 6 7 8; do publish_night site "$day"; done
stamps site >before
tonight 0 9
expect_text out "Pass: no regression"
stamps site | cmp - before || fail "the gate changed the site"
expect_status 3 gate other=tonight.csv --site site
expect_status 0 gate main=tonight.csv other=tonight.csv --site site
expect_status 3 gate main=tonight.csv --site site --date 2026-03-03

# Repeats and limits fail at once, also a limit that the stored nights did not have.
tonight 0 9 1 1 5
tonight 1 9 1.2 1 5
tonight 0 9 1.2
echo '<report><run name="main" path="tonight.csv"/><region name="hot"><function glob="solve"/></region>
<limit region="hot" rise="10%"/></report>' >limit.xml
expect_status 1 gate limit.xml --site site
expect_text out "region hot is"

# A first bad night warns, before and after it is published. An outlier is then forgotten.
tonight 0 9 1.2
expect_text out "main: warning"
publish_night site 9 1.2
tonight 0 9 1.2
expect_text out "a first bad night"
expect_text site/badge.svg warning
tonight 0 10
expect_text out "main: pass"

# The second fails, and so do the later ones, until the change is accepted.
for day in 10 11 12 13 14 15 16 17 18 19 20; do
    tonight 1 "$day" 1.2
    publish_night site "$day" 1.2
done
expect_text out "function solve in app"
expect_text out "high on 12 nights running, since 2026-03-09 (c9)"
mv site/.profsheet/index index
cp out with-index
tonight 1 20 1.2
cmp out with-index || fail "the gate decides otherwise without the index"
mv index site/.profsheet/index
tonight 0 21
expect_refusal "no stored night has that date and label" publish --site site --accept --label c99
profsheet publish --site site --accept -q
expect_text site/badge.svg passing
tonight 0 20 1.2
tonight 0 21 1.2
expect_text out "main: pass"
publish_night site 21 1.2 1.08

# A run that is slower as a whole fails too.
tonight 1 22 1.2 1.08
expect_text out "the whole run is"

# A gain that has lasted is the new normal.
rm -r site
for day in 1 2 3 4 5 6 7 8 9 10 11 12 13 14; do publish_night site "$day" "$([ "$day" -gt 8 ] && echo 0.7)"; done
publish_night site 15
tonight 1 16

# Exact counts need one night.
counts() { printf 'creator: callgrind-3.19.0\nevents: Ir\nfn=solve\n1 %s\nfn=rest\n1 9000\ntotals: %s\n' "$1" $(($1 + 9000)) >callgrind.out.1; }
counts 1000
profsheet publish main=callgrind.out.1 --site exact --date 2026-03-01 -q
expect_status 0 gate main=callgrind.out.1 --site exact
counts 1020
expect_status 1 gate main=callgrind.out.1 --site exact

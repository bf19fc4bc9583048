#!/bin/bash
# A site that version 1 stored must be rebuilt whole, with its rules, and take new nights, in every release.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

cp -r "$SOURCE_ROOT/tests/data/site/version-1" site
chmod -R u+w site
profsheet publish --site site -q
diff -r "$SOURCE_ROOT/tests/data/site/version-1/snapshots" site/snapshots || fail "the store was changed"
expect_equal "$(cell site/runs.csv date | tr '\n' ,)" "2026-03-01,2026-03-01,2026-03-02 04:30:00,"
expect_equal "$(cell site/runs.csv label | tr '\n' ,)" "zz,aa,,"
expect_equal "$(cell site/runs.csv time | xargs)" "10 11 12"
expect_equal "$(cell site/runs.csv accepted | xargs)" "0 1 0"
expect_equal "$(cell site/functions.csv time function=fill | xargs)" "3 3 3"
for text in "Stored for good" Vendor "https://example.org/commit/aa"; do expect_text site/index.html "$text"; done
expect_text site/nights/2026-03-02T043000_1/index.html hot-loop

printf 'function,time\nsolve,5\n' >new.csv
expect_refusal "different data" publish main=new.csv --site site --date 2026-03-01 --label zz
profsheet publish site/snapshots/2026-03-01_1_*.psheet --site site --date 2026-03-01 --label zz -q
profsheet publish main=new.csv --site site --date 2026-03-03 -q
expect_equal "$(cell site/runs.csv time | xargs)" "10 11 12 5"

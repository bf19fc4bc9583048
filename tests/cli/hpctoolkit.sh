# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/readers.sh
. "$SOURCE_ROOT/tests/readers.sh"

data=$SOURCE_ROOT/tests/data/hpctoolkit

load "$data/small"
expect_row main cost=1.5 inclusive=12 threads=2 module=app unit=s file=src/app.c line=10
expect_row kernel cost=9 max=4 threads=3
expect_row exp cost=0.5 inclusive=1.5 module=libm.so.6
expect_row "[unknown]" cost=1 module=libm.so.6
load "$data/small" --by line --metric CPUTIME
expect_row app.c:33 cost=9
expect_private "$data/small"
expect_same_table "$data/small" "$data/small/meta.db"

for file in meta.db profile.db; do
    rm -rf cut && mkdir cut && cat "$data/small/meta.db" >cut/meta.db && cat "$data/small/profile.db" >cut/profile.db
    expect_cuts_refused "$data/small/$file" cut/$file cut
done
rm cut/profile.db
expect_refusal cut/profile.db table cut
python3 "$data/make.py" loop loop
expect_refusal "loop/meta.db: offset" table loop

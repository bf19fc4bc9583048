#!/bin/bash
# For every real profile, the snapshot's report is the original's, byte for byte.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need_cases

compared=0
for folder in "$CASES"/*/*/; do
    [[ -f $folder/args && ! -f $folder/refusal ]] || continue
    mapfile -t arguments < <(sed 's/--by[ =][a-z]*//' "$folder/args" | xargs -r -n 1 printf '%s\n')
    (cd "$folder" && profsheet report "${arguments[@]}" --format html -q -o "$scratch/original" >/dev/null &&
        profsheet snapshot "${arguments[@]}" -q -o "$scratch/case.psheet") || fail "$folder does not load"
    profsheet report case.psheet --format html -q -o again >/dev/null || fail "$folder: its snapshot does not load"
    cmp original/report.html again/report.html || fail "$folder: the snapshot's report differs"
    compared=$((compared + 1))
done
[ "$compared" -gt 0 ] || fail "no case in $CASES"
echo "$compared cases"

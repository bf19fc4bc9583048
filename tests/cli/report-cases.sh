# shellcheck shell=bash
# Every real profile gives a whole report, with no figure that is not a number.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
need_cases
need pdftotext

for file in "$CASES"/*/*/args; do
    folder=$(dirname "$file")
    [ ! -e "$folder/refusal" ] || continue
    output=$PWD/report
    (cd "$folder" && sed 's/--by [a-z]*//' args | xargs "$PROFSHEET" report -q -o "$output") || fail "$folder"
    pdftotext report/report.pdf text
    if grep -E '\(null\)|(^|[ −+±])(nan|inf)( |×|$)' text; then fail "$folder"; fi
done

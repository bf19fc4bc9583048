# shellcheck shell=bash
# Sourced by the tests of the site and the gate, after tests/lib.sh.

# night_csv SEED [SOLVE [ALL [REPEATS]]]: prints a profile of 10 s with 1 % noise, in which solve (1 s) is
# multiplied by SOLVE, and everything by ALL.
night_csv() {
    LC_ALL=C awk -v seed="$1" -v solve="${2:-1}" -v all="${3:-1}" -v repeats="${4:-1}" 'BEGIN {
        state = seed * 7919 + 13
        count = split("assemble app 3 sweep app 2.5 dgemm libblas.so 2 solve app 1 reduce app 0.9 pack app 0.6", f, " ")
        print "repeat,function,module,time"
        for (repeat = 1; repeat <= repeats; repeat++)
            for (i = 1; i < count; i += 3) {
                state = state * 16807 % 2147483647
                noise = 1 + 0.034 * (state / 2147483647 - 0.5)
                printf "%d,%s,%s,%.4f\n", repeat, f[i], f[i + 1], f[i + 2] * noise * all * (f[i] == "solve" ? solve : 1)
            }
    }'
}

# publish_night SITE DAY [SOLVE [ALL]]: publishes run "main" for that day of March 2026, with the label cDAY.
publish_night() {
    night_csv "$2" "${3:-1}" "${4:-1}" >"$1.csv"
    "$PROFSHEET" publish "main=$1.csv" --site "$1" --date "$(printf '2026-03-%02d' "$2")" --label "c$2" -q
}

# check_links SITE: every relative link of its pages and its feed leads to a file, and every page is whole.
check_links() {
    python3 -c '
import pathlib, re, sys
site = pathlib.Path(sys.argv[1])
for page in [*site.glob("*.html"), *site.glob("*.atom"), *site.glob("nights/*/*.html")]:
    text = page.read_text()
    assert "</html>" in text or "</feed>" in text, f"{page} is cut"
    for link in set(re.findall(r"(?:href|src)=\"([^\"#]+)", text)):
        assert ":" in link or (page.parent / link).is_file() and link[0] != "/", f"{page} links to {link}"
' "$1" || fail "the site in $1 is not whole"
}

# stamps FOLDER: a line for each file, which changes if the file is written.
stamps() { (cd "$1" && find . -type f -printf '%p %i %T@\n' | LC_ALL=C sort); }

#!/bin/bash
# Kills publish, and fills the disk, at every call that changes the folder. The old site must stay whole, and
# the next publish must give what an undisturbed one does.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"
# shellcheck source=tests/nights.sh
. "$SOURCE_ROOT/tests/nights.sh"

for day in 1 2 4; do publish_night old "$day"; done
night_csv 3 >late.csv
# A night that arrives late also changes the page of the night after it.
late=(publish main=late.csv --site site --date 2026-03-03 --label late -q)
replacing=(publish main=late.csv --site site --date 2026-03-02 --label c2 --replace -q)

restore() { rm -rf site && cp -a old site; }

# expect_recovery WHAT ARGUMENT...
expect_recovery() {
    check_links site
    local snapshot
    for snapshot in old/snapshots/*.psheet; do
        cmp -s "$snapshot" "site/${snapshot#old/}" || cmp -s "$snapshot" site/snapshots/replaced/*.psheet ||
            fail "$1 lost $snapshot"
    done
    expect_status 0 "${@:2}"
    diff -r wanted site || fail "the publish after $1 left another site"
}

prepare() {
    restore
    profsheet "$@"
    rm -rf wanted
    mv site wanted
}

prepare "${late[@]}"
for blocks in 0 1 8; do
    restore
    status=0
    message=$(ulimit -f "$blocks" && profsheet "${late[@]}" 2>&1) || status=$?
    [[ $status = 2 && $message = *"cannot write"* ]] || fail "status $status at $blocks kB: $message"
    diff -r -x snapshots -x '*03-03*' old site || fail "a full disk changed the pages"
    expect_recovery "a limit of $blocks kB" "${late[@]}"
done

need strace
strace -o /dev/null true 2>/dev/null || skip "strace cannot trace here"

# disturb CALLS FAULT STRIDE ARGUMENT...: at the first such call, and then at later ones, until none is left.
disturb() {
    local when status
    for ((when = 1; ; when += $3)); do
        restore
        status=0
        # LeakSanitizer cannot work under strace.
        ASAN_OPTIONS=detect_leaks=0 strace -o trace -e "trace=$1" -e "inject=$1:$2:when=$when" \
            "$PROFSHEET" "${@:4}" 2>err || status=$?
        grep -Eq 'INJECTED|killed by SIGKILL' trace || break
        [ "$status" != 0 ] || diff -r wanted site || fail "$2 at $1 $when went unnoticed"
        expect_recovery "$2 at $1 $when" "${@:4}"
    done 2>&1
    [ "$when" -gt 1 ] || fail "no $1 was disturbed"
    echo "$2: $(((when - 1) / $3)) points of $1"
}

renames='?rename,?renameat,?renameat2'
disturb "$renames" signal=KILL 1 "${late[@]}"
disturb write signal=KILL 2 "${late[@]}"
disturb write error=ENOSPC 3 "${late[@]}"
disturb "$renames" error=ENOSPC 4 "${late[@]}"
prepare "${replacing[@]}"
disturb "$renames" signal=KILL 1 "${replacing[@]}"

# shellcheck shell=bash
# An installed copy works from wherever its prefix is moved, with its man page and completion.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

make -s -C "$(dirname "$PROFSHEET")" install DESTDIR="$scratch/staged" >install.log 2>&1 || fail "$(cat install.log)"
mv "$(dirname "$(dirname "$(find staged -path '*/bin/profsheet')")")" moved
PROFSHEET=$scratch/moved/bin/profsheet

# Marked, to prove that the page comes from the installed template and not from the checkout's.
echo '.installed-copy {}' >>moved/share/profsheet/templates/default/page.css
for manifest in moved/share/doc/profsheet/examples/*/report.xml; do
    expect_status 0 report "$manifest" -o report
    expect_text report/report.html installed-copy
done
for template in paper brief; do
    expect_status 0 report moved/share/doc/profsheet/examples/haccmk/report.xml --template $template -o report
done

moved/share/doc/profsheet/examples/nightly/publish.sh "$PROFSHEET" site
expect_text site/index.html "<title>"

# shellcheck source=docs/completion.bash
. moved/share/bash-completion/completions/profsheet
completions() {
    COMP_WORDS=("$PROFSHEET" "$@") COMP_CWORD=$#
    _profsheet "$PROFSHEET" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
expect_equal "$(completions re)" "report record"
expect_equal "$(completions table --ex)" --exact-names
expect_equal "$(completions figure --chart f)" "functions flame"
expect_equal "$(completions report --paper '')" "a4 letter"

for command in $(completions ''); do
    grep -qE "^\.B[IR]? \"?$command\b" moved/share/man/man1/profsheet.1 || fail "the man page lacks $command"
done

# shellcheck shell=bash
# The folders of src/ include only what docs/architecture.md allows, and only cli/ prints or exits.
# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

declare -A may_include=(
    [base]=""
    [model]="base"
    [symbols]="model base"
    [snapshot]="model base"
    [readers]="snapshot symbols model base"
    [analysis]="symbols model base"
    [doc]="base"
    [report]="analysis doc symbols model base"
    [render]="doc base"
    [site]="snapshot report render analysis doc symbols model base"
    [cli]="site readers snapshot report render analysis doc symbols model base"
)

cd "$SOURCE_ROOT/src"
for folder in */; do
    folder=${folder%/}
    [ -v "may_include[$folder]" ] || fail "src/$folder has no rule"
    while read -r included; do
        [[ " $folder ${may_include[$folder]} " == *" $included "* ]] || fail "src/$folder includes $included/"
    done < <(grep -rhoP --include='*.[ch]' '^#include "\K[a-z]+(?=/)' "$folder" | sort -u)
done

# g_error is allowed: it ends in the handler that main sets for a lack of memory.
if grep -rnP --include='*.[ch]' --exclude-dir=cli \
    '(?<![\w"])(printf|puts|perror|exit|abort|g_print|g_printerr|g_warning)\(|\b(stdout|stderr)\b' .; then
    fail "only src/cli may print or exit"
fi

# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"

echo "A callgrind file of 68 MB (target: 50 times as fast as callgrind_annotate, in 25 % of the memory)"
if [ ! -f large.callgrind ]; then
    python3 "$SOURCE_ROOT/tests/bench/make_callgrind.py" >large.callgrind.part
    mv large.callgrind.part large.callgrind
fi

peer=()
if have callgrind_annotate; then
    measure "callgrind_annotate --auto=no" callgrind_annotate --auto=no large.callgrind
    peer=("$seconds" "$megabytes")
fi
measure "profsheet table" "$PROFSHEET" table large.callgrind
[ ${#peer[@]} = 0 ] || against "${peer[@]}"
measure "profsheet report" "$PROFSHEET" report large.callgrind -o callgrind-report

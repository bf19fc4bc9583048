# shellcheck source=tests/bench/lib.sh
. "$SOURCE_ROOT/tests/bench/lib.sh"

echo "A pprof profile of 300,000 stacks (target: 8 times as fast as go tool pprof, in 25 % of the memory)"
if [ ! -f large.pb.gz ]; then
    python3 "$SOURCE_ROOT/tests/bench/make_pprof.py" >large.pb.gz.part
    mv large.pb.gz.part large.pb.gz
fi

peer=()
if have go; then
    measure "go tool pprof -top" go tool pprof -symbolize=none -top large.pb.gz
    peer=("$seconds" "$megabytes")
fi
measure "profsheet table" "$PROFSHEET" table large.pb.gz
[ ${#peer[@]} = 0 ] || against "${peer[@]}"
measure "profsheet report" "$PROFSHEET" report large.pb.gz -o pprof-report

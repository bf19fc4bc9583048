# shellcheck source=tests/lib.sh
. "$SOURCE_ROOT/tests/lib.sh"

# refused_file CONTENT TEXT
refused_file() {
    printf '%b' "$1" >input
    expect_refusal "$2" table input
    expect_text err "input: this is "
}

# refused_folder FILE TEXT
refused_folder() {
    rm -rf folder && mkdir folder && : >"folder/$1"
    expect_refusal "$2" table folder
}

refused_file 'gmon\x01\0\0\0\0\0' "gprof PROGRAM gmon.out > gprof.txt"
refused_file '\x03BOTF2\0\x02' "otf-profiler --cube"
refused_file '<?xml version="1.0"?>\n<!DOCTYPE HPCToolkitExperiment [\n' "experiment.xml"
refused_file '\0\0\0\0\0\0\0\0\x03\0\0\0\0\0\0\0\0\0' "pprof -proto"
refused_file '<profile_xml>\n<thread id="0.0.0.0">' "paraprof --dump"
refused_file 'desc: (none)\ncmd: ./app\ntime_unit: i\n#-----------\nsnapshot=0\n' "--xtree-memory=full"
refused_file 'Function   CPU Time  Module\n---------  --------  ------\nsolve        1.000s  app\n' "-format csv"
refused_folder r000hs.vtune "vtune -report hotspots"
refused_folder traces.otf2 "OTF2"
refused_folder experiment.xml "hpcprof"
refused_folder app-000000-000-1.hpcrun "hpcprof"

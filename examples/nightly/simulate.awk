# Makes up a month in the life of a weather model that is built with two compilers. Writes DATE.xml and
# DATE.csv into the folder that the variable "folder" of the environment names, and prints "DATE LABEL [accept]".
#
#   March 7      the machine is busy, for one night
#   March 11     a commit makes the pressure solver faster
#   March 14-15  no runs
#   March 19     a new clang vectorises the radiation code worse, which is accepted on March 21
#   March 28     a commit makes advection slower, and the gate still fails on March 31

# Park and Miller's generator, since each awk has its own rand().
function uniform() {
    state = state * 16807 % 2147483647
    return state / 2147483647
}

function noise(size) {
    return 1 + size * 2 * (uniform() + uniform() + uniform() - 1.5)
}

function factor(day, run, name) {
    if (name == "pressure::solve" && day >= 11)
        return 0.7
    if (name == "radiation::longwave" && run == "clang" && day >= 19)
        return 1.45
    if (name == "advect_scalars" && day >= 28)
        return 1.3
    return 1
}

function write_run(day, run, speed, file,    i, field, shift) {
    shift = speed * noise(0.006) * (day == 7 ? 1.2 : 1)
    for (i = 1; i <= function_count; i++) {
        split(functions[i], field, " ")
        printf "%s,%s,%s,%.3f\n", run, field[1], field[2],
            field[3] * shift * factor(day, run, field[1]) * noise(0.02) > file
    }
}

function write_manifest(day, date, file) {
    print "<report title=\"Weather model (simulated history)\">" > file
    printf "<run name=\"gcc\" path=\"%s.csv\" select=\"gcc\">", date > file
    print "<meta name=\"compiler\" value=\"gcc 14.2\"/></run>" > file
    printf "<run name=\"clang\" path=\"%s.csv\" select=\"clang\">", date > file
    printf "<meta name=\"compiler\" value=\"clang %s\"/></run>\n", (day < 19 ? "19.1" : "20.1") > file
    print "<paragraph>These figures are simulated, to show what a site looks like.</paragraph></report>" > file
    close(file)
}

BEGIN {
    state = 20260301
    function_count = split("pressure::solve weather 14.0;advect_scalars weather 9.5;" \
        "radiation::longwave weather 7.0;microphysics weather 5.2;advect_momentum weather 4.1;" \
        "MPI_Waitall libmpi.so.40 4.4;exp libm.so.6 2.6;turbulence weather 2.2;memcpy libc.so.6 1.5;" \
        "MPI_Allreduce libmpi.so.40 1.2;pow libm.so.6 0.9;write_output weather 0.6", functions, ";")
    for (day = 1; day <= 31; day++) {
        if (day == 14 || day == 15)
            continue
        date = sprintf("2026-03-%02d", day)
        csv = ENVIRON["folder"] "/" date ".csv"
        print "run,function,module,time" > csv
        write_run(day, "gcc", 1, csv)
        write_run(day, "clang", 0.86, csv)
        close(csv)
        write_manifest(day, date, ENVIRON["folder"] "/" date ".xml")
        printf "%s %07x%s\n", date, int(uniform() * 268435456), (day == 21 ? " accept" : "")
    }
}

/* Kinds of profile that are known but not read. Each is refused with the command that converts it. */
#include "base/error.h"
#include "base/files.h"
#include "readers/reader.h"

typedef struct {
    const char *what, *remedy;
    const char *start; /* how its content begins, or nullptr */
    size_t start_size;
    const char *mark;    /* text near the start, or nullptr */
    const char *pattern; /* the name of a file that shows a folder to be of this kind, or nullptr */
} Foreign;

#define STARTS(bytes) .start = (bytes), .start_size = sizeof(bytes) - 1

#define VTUNE_REMEDY                                                                                         \
    "convert it with: vtune -report hotspots -r FOLDER -format csv -report-output hotspots.csv"
#define HPCPROF_REMEDY "make a database with: hpcprof -o DATABASE MEASUREMENTS"
#define TAU_MERGED_REMEDY "convert it with: paraprof --dump FILE"
#define GPERFTOOLS_REMEDY "convert it with: pprof -proto PROGRAM FILE > profile.pb.gz"
#define OTF2_REMEDY                                                                                          \
    "make a profile with: otf-profiler --cube -i traces.otf2, or record with SCOREP_ENABLE_PROFILING=true"

static const Foreign kinds[] = {
    {"gprof's raw gmon.out", "convert it with: gprof PROGRAM gmon.out > gprof.txt", STARTS("gmon\1\0\0\0")},
    {"gprof's raw gmon.out", "convert it with: gprof PROGRAM gmon.out > gprof.txt", STARTS("gmon\0\0\0\1")},
    {"a VTune result", VTUNE_REMEDY, .pattern = "*.vtune"},
    {"a VTune result", VTUNE_REMEDY, .pattern = "*.amplxe"},
    {"a VTune report in columns", "save it again with: vtune -report hotspots -format csv",
     STARTS("Function  "), .mark = "  CPU Time  "},
    {"a VTune summary", VTUNE_REMEDY, STARTS("Elapsed Time: "), .mark = "Collection and Platform Info"},
    {"an OTF2 trace", OTF2_REMEDY, STARTS("\3BOTF2"), .pattern = "*.otf2"},
    {"an OTF2 trace", OTF2_REMEDY, STARTS("\3#OTF2")},
    {"an HPCToolkit database of the old kind (experiment.xml)",
     "with HPCToolkit 2022.10 or later, " HPCPROF_REMEDY, STARTS("<"), .mark = "HPCToolkitExperiment",
     .pattern = "experiment.xml"},
    {"HPCToolkit's raw measurement", HPCPROF_REMEDY, STARTS("HPCRUN-"), .pattern = "*.hpcrun"},
    {"a Cube 3 profile", "convert it with: cube3to4 FILE", STARTS("<"), .mark = "<cube version=\"3"},
    {"a merged TAU profile", TAU_MERGED_REMEDY, STARTS("<profile_xml>"), .pattern = "tauprofile.xml"},
    {"a packed TAU profile", TAU_MERGED_REMEDY, STARTS("\0P\0P\0K")},
    {"a TAU trace", "make a profile with: trace2profile tau.trc tau.edf", .pattern = "tautrace.*.trc"},
    {"a gperftools CPU profile", GPERFTOOLS_REMEDY, STARTS("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0")},
    {"a heap profile in text", GPERFTOOLS_REMEDY, STARTS("heap profile:")},
    {"a Go execution trace", "convert it with: go tool trace -pprof=sched FILE > profile.pb.gz",
     STARTS("go 1."), .mark = " trace"},
    {"a Java Flight Recorder file", "convert it with: jfrconv -o collapsed FILE stacks.folded",
     STARTS("FLR\0")},
    {"a perf.data of the oldest kind", "convert it with: perf script -i FILE > perf.txt", STARTS("PERFFILE")},
    {"an Nsight Systems report",
     "list its kernels with: nsys stats -r cuda_gpu_kern_sum -f csv FILE, and head the columns 'function' "
     "and 'time (ns)'",
     STARTS("NVIDIA Tegra Profiler Report")},
    {"a Massif heap profile",
     "record with: valgrind --tool=massif --xtree-memory=full, and give the .kcg file", STARTS("desc: "),
     .mark = "\ntime_unit: "},
    {"Caliper's plain JSON", "convert the .cali file with: cali-query -q 'format json-split' FILE",
     STARTS("["), .mark = "time.duration"},
    {"callgrind_annotate's output", "give the callgrind.out file itself", STARTS("--------"),
     .mark = "Profile data file '"},
};

static const Foreign *kind_of_file(const char *head, size_t size)
{
    for (const Foreign *kind = kinds; kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        if (kind->start && size >= kind->start_size && memcmp(head, kind->start, kind->start_size) == 0 &&
            (!kind->mark || strstr(head, kind->mark)))
            return kind;
    }
    return nullptr;
}

static const Foreign *kind_of_folder(const char *path)
{
    g_autoptr(GPtrArray) names = folder_list(path, nullptr);
    for (const Foreign *kind = kinds; names && kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        for (guint i = 0; kind->pattern && i < names->len; i++) {
            if (g_pattern_match_simple(kind->pattern, names->pdata[i]))
                return kind;
        }
    }
    return nullptr;
}

static bool refuse(const char *path, const Foreign *kind, GError **error)
{
    return kind ? fail_at_line(error, path, 0, "this is %s, which profsheet does not read; %s", kind->what,
                               kind->remedy)
                : fail_at_line(error, path, 0, "it changed while it was being read; try again");
}

static bool probe_file(const char *head, size_t size)
{
    return kind_of_file(head, size) != nullptr;
}

static bool load_file(Load *, Input *input, GError **error)
{
    size_t size = 0;
    const char *head = input_peek(input, PROBE_SIZE, &size);
    return refuse(input_path(input), kind_of_file(head, size), error);
}

static bool probe_folder(const char *path)
{
    return kind_of_folder(path) != nullptr;
}

static bool load_folder(Load *, const char *path, GError **error)
{
    return refuse(path, kind_of_folder(path), error);
}

const Reader foreign_reader = {"foreign", probe_file, load_file, probe_folder, load_folder};

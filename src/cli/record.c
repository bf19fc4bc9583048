/* profsheet record: runs a command under perf, and leaves DIR/repeat-N.psheet, or under an MPI launcher
 * DIR/repeat-N/rank-R.psheet. Ranks never wait for each other, or write the same file. */
#include "base/error.h"
#include "base/files.h"
#include "cli/cli.h"
#include "cli/record_process.h"
#include "readers/plan/plan.h"
#include "readers/registry.h"
#include "snapshot/snapshot.h"

#include <unistd.h>

#define EXAMPLE "profsheet record -o DIR -- ./program"

constexpr int MOST_REPEATS = 10000;

typedef struct {
    guint64 rank, size; /* the size is 0 where unknown */
    bool is_rank;
} Launch;

typedef struct {
    char *folder, *repeat, *event, *frequency, *call_graph;
    char **perf_options;
    gboolean appends; /* GOption writes an int */
    Launch launch;
} Recording;

static void recording_clear(Recording *recording)
{
    g_free(recording->folder);
    g_free(recording->repeat);
    g_free(recording->event);
    g_free(recording->frequency);
    g_free(recording->call_graph);
    g_strfreev(recording->perf_options);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, recording_clear)

static bool read_variable(const char *name, guint64 *number)
{
    const char *value = g_getenv(name);
    return value && g_ascii_string_to_unsigned(value, 10, 0, G_MAXINT, number, nullptr);
}

/* Slurm comes late, since an mpirun within a job inherits its variables. A batch script has SLURM_PROCID too,
 * but no step. */
static Launch find_launch(void)
{
    static const struct {
        const char *rank, *size;
    } launchers[] = {
        {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
        {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
        {"PMI_RANK", "PMI_SIZE"},
        {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
        {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
        {"PALS_RANKID", nullptr},
        {"PMIX_RANK", nullptr},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(launchers); i++) {
        Launch launch = {};
        if (read_variable(launchers[i].rank, &launch.rank) &&
            (!launchers[i].size || read_variable(launchers[i].size, &launch.size))) {
            launch.is_rank = launch.size != 1;
            return launch;
        }
    }
    return (Launch){};
}

/* The same for all ranks of one execution, and for no other execution. */
static char *make_execution_key(const Launch *launch, guint number)
{
    static const char *const job_variables[] = {"PMIX_NAMESPACE", "SLURM_JOB_ID", "SLURM_STEP_ID",
                                                "PALS_APID", "FLUX_JOB_ID"};
    if (!launch->is_rank)
        return g_uuid_string_random();
    guint32 job = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(job_variables); i++) {
        /* Under mpirun the step is that of its daemons, which the ranks on its own node lack. */
        if (!g_str_equal(job_variables[i], "SLURM_STEP_ID") || !g_getenv("OMPI_COMM_WORLD_RANK"))
            job = hash_text(job, g_getenv(job_variables[i]));
    }
    return g_strdup_printf("%08x-%u", job, number);
}

static char *snapshot_path(const Recording *recording, guint number)
{
    if (!recording->launch.is_rank)
        return g_strdup_printf("%s/repeat-%u.psheet", recording->folder, number);
    return g_strdup_printf("%s/repeat-%u/rank-%u.psheet", recording->folder, number,
                           (guint)recording->launch.rank);
}

/* A rank looks only for its own files, since a quicker rank of this launch may have written its one already.
 */
static bool find_last_repeat(const Recording *recording, guint *last, GError **error)
{
    g_autoptr(GPtrArray) names = folder_list(recording->folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        guint64 number =
            g_str_has_prefix(name, "repeat-") ? g_ascii_strtoull(name + strlen("repeat-"), nullptr, 10) : 0;
        if (!number || number > G_MAXINT)
            continue;
        g_autofree char *own = snapshot_path(recording, (guint)number);
        if (!recording->launch.is_rank || strchr(name, '.') || g_file_test(own, G_FILE_TEST_EXISTS))
            *last = MAX(*last, (guint)number);
    }
    if (*last && !recording->appends)
        return fail_at_line(
            error, recording->folder, 0,
            "it holds a recording already; choose another -o, or add repeats of the same run with --append");
    return names != nullptr;
}

static GPtrArray *list_perf_options(const Recording *recording, const char *data_path)
{
    GPtrArray *options = g_ptr_array_new_with_free_func(g_free);
    /* The snapshot is made at once, so perf need not copy the binaries into its cache. */
    g_ptr_array_add(options, g_strdup("--no-buildid-cache"));
    g_ptr_array_add(options,
                    g_strconcat("--freq=", recording->frequency ? recording->frequency : "999", nullptr));
    if (recording->event)
        g_ptr_array_add(options, g_strconcat("--event=", recording->event, nullptr));
    if (g_strcmp0(recording->call_graph, "none") != 0)
        g_ptr_array_add(options, g_strconcat("--call-graph=",
                                             recording->call_graph ? recording->call_graph : "fp", nullptr));
    for (char **option = recording->perf_options; option && *option; option++)
        g_ptr_array_add(options, g_strdup(*option));
    g_ptr_array_add(options, g_strconcat("--output=", data_path, nullptr));
    return options;
}

static GBytes *make_snapshot(const Invocation *invocation, const Launch *launch, const char *data_path,
                             double elapsed, guint number, GError **error)
{
    LoadOptions options = {.needs = NEED_EVERYTHING,
                           .symbol_paths = (const char *const *)invocation->symbol_paths,
                           .jobs = launch->is_rank ? 1 : (guint)invocation->settings.jobs};
    g_autoptr(GPtrArray) profiles = registry_load_path(data_path, &options, nullptr, error);
    if (!profiles)
        return nullptr;
    Profile *profile = profiles->pdata[0];
    if (!launch->is_rank && !execution_has_data(profile)) {
        fail(error, "%s ended before perf took a sample; give it more work, or raise --frequency",
             invocation->arguments[0]);
        return nullptr;
    }
    g_autofree char *key = make_execution_key(launch, number);
    profile->execution_key = key;
    profile->elapsed = elapsed;
    if (launch->is_rank) {
        profile->has_ranks = true;
        profile->stated_ranks = (guint32)launch->size;
        for (guint thread = 0; thread < profile->threads->len; thread++)
            profile_thread(profile, thread)->process = (gint64)launch->rank;
    }
    return snapshot_of_profile(profile);
}

/* The status to exit with, or -1 with an error. perf's own file stays on this node, and only until it is
 * read. */
static int record_once(const Invocation *invocation, const Recording *recording, guint number,
                       const char *path, GError **error)
{
    g_autofree char *scratch = g_dir_make_tmp("profsheet-XXXXXX", error);
    if (!scratch)
        return -1;
    g_autofree char *data_path = g_build_filename(scratch, "perf.data", nullptr);
    g_autoptr(GPtrArray) options = list_perf_options(recording, data_path);
    g_autoptr(GBytes) snapshot = nullptr;
    Outcome outcome = {};
    bool has_run = record_process(invocation->arguments, options, &outcome, error);
    if (has_run && !outcome.status)
        snapshot = make_snapshot(invocation, &recording->launch, data_path, outcome.elapsed, number, error);
    unlink(data_path);
    rmdir(scratch);
    if (has_run && outcome.status) {
        cli_note(invocation, "%s ended with status %d, so %s is not written", invocation->arguments[0],
                 outcome.status, path);
        return outcome.status;
    }
    if (!snapshot || !cli_write(invocation, path, snapshot, error))
        return -1;
    if (recording->launch.rank == 0)
        cli_note(invocation, "recorded %.3f s in %s", outcome.elapsed, path);
    return 0;
}

static bool parse_recording(Invocation *invocation, Recording *recording, guint64 *repeats, GError **error)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &recording->folder, "The folder for the snapshots", "DIR"},
        {"repeat", 0, 0, text, &recording->repeat, "Run the command this often (default: once)", "N"},
        {"append", 0, 0, G_OPTION_ARG_NONE, &recording->appends, "Add repeats to those in DIR", nullptr},
        {"event", 'e', 0, text, &recording->event, "What to sample (default: cycles, else cpu-clock)",
         "EVENT"},
        {"frequency", 'F', 0, text, &recording->frequency, "Samples a second on each thread (default: 999)",
         "HZ"},
        {"call-graph", 0, 0, text, &recording->call_graph, "How to find callers (default: fp)",
         "fp|dwarf|none"},
        {"perf-option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &recording->perf_options,
         "One more argument for perf record", "TEXT"},
        {}};
    if (!g_strv_contains((const char *const *)invocation->arguments, "--") && invocation->arguments[1] &&
        !g_str_equal(invocation->arguments[1], "--help") && !g_str_equal(invocation->arguments[1], "-h"))
        return fail(error, "the command must follow --, as in: " EXAMPLE);
    if (!cli_parse(invocation, OPTIONS_LOADING, entries,
                   "Under mpirun or srun each rank writes its own part:\n"
                   "  mpirun -n 64 profsheet record -o DIR -- ./program\n",
                   error))
        return false;
    if (!invocation->arguments[0])
        return fail(error, "record needs a command, as in: " EXAMPLE);
    if (recording->repeat &&
        !g_ascii_string_to_unsigned(recording->repeat, 10, 1, MOST_REPEATS, repeats, nullptr))
        return fail(error, "--repeat takes a whole number from 1 to %d, not '%s'", MOST_REPEATS,
                    recording->repeat);
    return true;
}

/* Better to learn now than after an hour's run that nothing can be written. */
static bool prepare_folder(const char *folder, GError **error)
{
    if (!folder || !*folder)
        return fail(error, "record needs a folder, as in: " EXAMPLE);
    return folder_make(folder, error) &&
           (access(folder, W_OK) == 0 || fail_with_errno(error, folder, "write"));
}

static Status run_record(Invocation *invocation, GError **error)
{
    g_auto(Recording) recording = {.launch = find_launch()};
    guint64 repeats = 1;
    guint last = 0;
    if (!parse_recording(invocation, &recording, &repeats, error) ||
        !prepare_folder(recording.folder, error) || !find_last_repeat(&recording, &last, error))
        return STATUS_BAD_INPUT;

    int status = 0;
    for (guint number = last + 1; number <= last + repeats && !status; number++) {
        g_autofree char *path = snapshot_path(&recording, number);
        status = record_once(invocation, &recording, number, path, error);
        if (status > 0 && recording.launch.is_rank && number > last + 1)
            cli_note(
                invocation,
                "most MPI libraries start only once in a launch; for repeats, launch again with --append");
    }
    return status < 0 ? STATUS_BAD_INPUT : (Status)status;
}

const Command record_command = {"record", "-o DIR [--repeat N] -- COMMAND...",
                                "Run a command under perf, and keep snapshots", run_record};

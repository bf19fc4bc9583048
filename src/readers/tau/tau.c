/* TAU's profile.NODE.CONTEXT.THREAD files: one for each thread, and with several metrics a MULTI__NAME folder
 * for each. */
#include "base/error.h"
#include "base/files.h"
#include "readers/reader.h"
#include "readers/tau/row.h"
#include "readers/units.h"

#define SIGNATURE " templated_functions"
#define METRIC_FOLDER "MULTI__"

constexpr int MOST_METRICS = 256;

static const struct {
    const char *name, *key;
} facts[] = {{"CPU Type", "machine"}, {"OS Machine", "architecture"}, {"OS Release", "system"}};

typedef struct {
    Builder *builder;
    guint32 module;
    GHashTable *functions; /* by name, plus one; every thread's file repeats the names */
    GPtrArray *calls;      /* by event, an array of Call by frame */
    bool has_paths;

    /* Of the current file. */
    guint32 event, thread;
    CellList timers; /* exclusive time by function, less that of the paths which end in it */
    CellScratch scratch;
} Tau;

static guint32 function_of(Tau *tau, char *name)
{
    gpointer known = g_hash_table_lookup(tau->functions, g_strstrip(name));
    if (known)
        return GPOINTER_TO_UINT(known) - 1;
    guint32 function = builder_function(tau->builder, tau->module, name, nullptr);
    g_hash_table_insert(tau->functions, g_strdup(name), GUINT_TO_POINTER(function + 1));
    g_autofree char *file = nullptr;
    SourceRange place = row_parse_place(name, &file);
    builder_locate(tau->builder, function, place.file, place.first);
    builder_add_range(tau->builder, function, place.file, place.first, place.last);
    return function;
}

static void add_timer(Tau *tau, const Row *row)
{
    guint32 function = function_of(tau, row->name);
    Profile *profile = builder_profile(tau->builder);
    if (!profile_function(profile, function)->category)
        profile_function(profile, function)->category = row_category(row);
    cells_add(&tau->timers, &tau->scratch, function, row->exclusive);
    builder_store(tau->builder, tau->event, function, MEASURE_INCLUSIVE,
                  row->inclusive * profile_event(profile, tau->event)->kind.scale);
}

static void add_path(Tau *tau, const Row *row)
{
    guint32 frame = NONE, caller = NONE, function = NONE;
    for (char *name = row->name, *next; name; name = next) {
        next = strstr(name, TAU_PATH_ARROW);
        if (next) {
            *next = '\0';
            next += strlen(TAU_PATH_ARROW);
        }
        caller = function;
        function = function_of(tau, name);
        frame = builder_frame(tau->builder, frame, function);
    }
    builder_add_stack(tau->builder, tau->event, tau->thread, frame, row->exclusive);
    cells_add(&tau->timers, &tau->scratch, function, -row->exclusive);
    GArray *calls = tau->calls->pdata[tau->event];
    if (frame >= calls->len)
        g_array_set_size(calls, frame + 1);
    Call *call = &g_array_index(calls, Call, frame);
    *call = (Call){caller, function, call->cost + row->inclusive, call->count + row->calls};
    tau->has_paths = true;
}

/* "[SAMPLE] name [{file} {line}]". Samples fall within the timers, so they are an event of their own. */
static void add_sample(Tau *tau, const Row *row)
{
    Builder *builder = tau->builder;
    EventKind kind = profile_event(builder_profile(builder), tau->event)->kind;
    g_autofree char *event_name = g_strconcat("sampled ", kind.name, nullptr);
    kind.name = event_name;
    guint32 event = builder_event(builder, kind);
    char *name = row->name, *braces = strstr(name, " [{");
    g_autofree char *file = nullptr;
    SourceRange place = row_parse_place(name, &file);
    if (braces)
        *braces = '\0';
    guint32 function = builder_function(
        builder, tau->module, g_str_has_prefix(name, "UNRESOLVED") ? nullptr : g_strstrip(name), nullptr);
    builder_add_cost(builder, event, tau->thread, function, row->exclusive);
    builder_add_samples(builder, event, function, row->calls);
    if (file && place.first)
        builder_add_line(
            builder, event, tau->thread,
            builder_site(builder, (Site){builder_text(builder, file), place.first, function, NONE}),
            row->exclusive);
    builder_add_notice(
        builder, "The figures are those of TAU's timers unless --metric 'sampled %s' picks its samples.",
        event_name + strlen("sampled "));
}

/* The caller frees the value, which is nullptr if there is none. */
static char *metadata_value(const char *line, const char *name)
{
    g_autofree char *opening = g_strconcat("<name>", name, "</name><value>", nullptr);
    const char *value = strstr(line, opening);
    return value ? g_strndup(value + strlen(opening), strcspn(value + strlen(opening), "<")) : nullptr;
}

/* The numbers of "profile.NODE.CONTEXT.THREAD", which may be followed by ".gz". */
static bool parse_file_name(const char *path, gint64 numbers[3])
{
    const char *slash = strrchr(path, '/'), *at = slash ? slash + 1 : path;
    if (!g_str_has_prefix(at, "profile"))
        return false;
    at += strlen("profile");
    for (int i = 0; i < 3; i++) {
        char *end = nullptr;
        numbers[i] = *at == '.' ? g_ascii_strtoll(at + 1, &end, 10) : 0;
        if (!end || end == at + 1)
            return false;
        at = end;
    }
    return !*at || g_str_equal(at, ".gz") || g_str_equal(at, ".zst");
}

static void read_metadata(Tau *tau, const char *path, const char *line)
{
    for (size_t i = 0; i < G_N_ELEMENTS(facts) && !builder_profile(tau->builder)->threads->len; i++) {
        g_autofree char *value = metadata_value(line, facts[i].name);
        builder_add_fact(tau->builder, facts[i].key, value);
    }
    g_autofree char *host = metadata_value(line, "Hostname");
    gint64 numbers[3] = {};
    bool is_named = parse_file_name(path, numbers);
    builder_profile(tau->builder)->has_ranks = builder_profile(tau->builder)->is_process_piece = is_named;
    tau->thread = builder_thread(tau->builder, host, numbers[0],
                                 (gint64)((guint64)numbers[1] << 32 | (guint64)numbers[2]));
}

/* TAU's clocks count microseconds. PAPI's timers and energy counters are named otherwise. */
static guint32 event_of(Tau *tau, const char *suffix)
{
    const char *name = g_str_has_prefix(suffix, "_MULTI_") ? suffix + strlen("_MULTI_")
                       : *suffix                           ? "counter"
                                                           : "TIME";
    bool is_clock = strstr(name, "TIME") || g_str_has_prefix(name, "CLOCK_");
    guint32 event = builder_event(tau->builder, unit_event(name, is_clock ? "us" : nullptr));
    while (event >= tau->calls->len)
        g_ptr_array_add(tau->calls, g_array_new(false, true, sizeof(Call)));
    if (g_str_equal(name, "TIME"))
        builder_profile(tau->builder)->default_event = event;
    return event;
}

/* Time that no path holds is a root timer's, or else rounding. */
static void end_file(Tau *tau)
{
    cells_finish(&tau->timers, &tau->scratch);
    for (guint32 i = 0; i < tau->timers.count; i++) {
        Cell timer = tau->timers.cells[i];
        if (fabs(timer.cost) > 1e-3)
            builder_add_stack(tau->builder, tau->event, tau->thread,
                              builder_frame(tau->builder, NONE, timer.item), timer.cost);
    }
    tau->timers.count = 0;
}

static bool read_file(Tau *tau, Input *input, GError **error)
{
    char *line = input_line(input, nullptr), *rest = nullptr;
    guint64 count = line ? g_ascii_strtoull(line, &rest, 10) : 0;
    if (!line || !g_str_has_prefix(rest, SIGNATURE))
        return input_check(input, error) &&
               input_fail(input, error, "this is no TAU profile, or an empty one; record it again");
    tau->event = event_of(tau, g_strchomp(rest + strlen(SIGNATURE)));
    if (tau->event >= MOST_METRICS)
        return input_fail(input, error, "there are over %d metrics, which is the limit", MOST_METRICS);
    if ((line = input_line(input, nullptr)))
        read_metadata(tau, input_path(input), line);
    for (guint64 i = 0; i < count && (line = input_line(input, nullptr)); i++) {
        Row row;
        if (!row_parse(g_strchug(line), &row))
            return input_fail(input, error,
                              "a timer's name and four numbers should be here; the file is damaged or cut");
        if (row.kind != ROW_REPETITION)
            (row.kind == ROW_TIMER ? add_timer : row.kind == ROW_PATH ? add_path : add_sample)(tau, &row);
    }
    end_file(tau);
    line = line ? input_line(input, nullptr) : nullptr;
    return input_check(input, error) &&
           ((line && strstr(line, " aggregates")) ||
            input_fail(input, error,
                       "the %" G_GUINT64_FORMAT
                       " timers of line 1 do not end here; the file is damaged or cut",
                       count));
}

/* Paths are cut to TAU_CALLPATH_DEPTH. Then some begin at a timer that others call. */
static bool has_whole_stacks(const Tau *tau)
{
    const Profile *profile = builder_profile(tau->builder);
    g_autofree bool *is_called = g_new0(bool, profile->functions->len);
    for (guint frame = 0; frame < profile->frames->len; frame++)
        is_called[profile_frame(profile, frame)->function] |= profile_frame(profile, frame)->parent != NONE;
    for (guint i = 0; i < profile->frames->len; i++) {
        const Frame *frame = profile_frame(profile, i);
        if (frame->parent == NONE && is_called[frame->function])
            return false;
    }
    return tau->has_paths;
}

/* Without whole stacks, what remains of the paths is who called whom. */
static void keep_calls_only(Tau *tau)
{
    Profile *profile = builder_profile(tau->builder);
    g_array_set_size(profile->frames, 0);
    for (guint event = 0; event < profile->events->len; event++) {
        for (guint thread = 0; thread < profile_event(profile, event)->threads->len; thread++)
            event_costs(profile_event(profile, event), thread)->frames.count = 0;
        const GArray *calls = event < tau->calls->len ? tau->calls->pdata[event] : nullptr;
        for (guint i = 0; calls && i < calls->len; i++) {
            if (g_array_index(calls, Call, i).cost > 0)
                builder_add_call(tau->builder, event, g_array_index(calls, Call, i));
        }
    }
}

static Tau tau_start(Load *load)
{
    Builder *builder = load_begin_profile(load);
    return (Tau){builder, builder_module(builder, nullptr),
                 .functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                 .calls = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

static bool tau_finish(Tau *tau, bool loaded)
{
    if (loaded && !has_whole_stacks(tau))
        keep_calls_only(tau);
    g_hash_table_unref(tau->functions);
    g_ptr_array_unref(tau->calls);
    g_free(tau->timers.cells);
    g_free(tau->scratch.position_of_item);
    return loaded;
}

static bool load_file(Load *load, Input *input, GError **error)
{
    Tau tau = tau_start(load);
    return tau_finish(&tau, read_file(&tau, input, error));
}

static bool probe_file(const char *head, size_t)
{
    return g_ascii_isdigit(*head) && g_str_has_prefix(head + strspn(head, "0123456789"), SIGNATURE);
}

static void list_profiles(const char *folder, bool is_top, GPtrArray *paths)
{
    g_autoptr(GPtrArray) names = folder_list(folder, nullptr);
    guint known = paths->len;
    gint64 numbers[3];
    for (guint i = 0; names && i < names->len; i++) {
        if (parse_file_name(names->pdata[i], numbers))
            g_ptr_array_add(paths, g_build_filename(folder, names->pdata[i], nullptr));
    }
    bool has_own = paths->len > known;
    for (guint i = 0; names && is_top && !has_own && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], nullptr);
        if (g_str_has_prefix(names->pdata[i], METRIC_FOLDER))
            list_profiles(path, false, paths);
    }
}

static bool probe_folder(const char *path)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    list_profiles(path, true, paths);
    return paths->len > 0;
}

/* A folder's files come in the order of their ranks. */
static void note_missing_rank(Builder *builder)
{
    const Profile *profile = builder_profile(builder);
    gint64 expected = 0;
    for (guint i = 0; i < profile->threads->len && profile_thread(profile, i)->process <= expected; i++)
        expected = MAX(expected, profile_thread(profile, i)->process + 1);
    if (profile->threads->len && profile_thread(profile, profile->threads->len - 1)->process > expected)
        builder_add_notice(builder,
                           "There is no file for rank %" G_GINT64_FORMAT
                           ", so the figures lack at least that rank.",
                           expected);
}

static bool load_folder(Load *load, const char *path, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    list_profiles(path, true, paths);
    Tau tau = tau_start(load);
    bool loaded = true;
    for (guint i = 0; loaded && i < paths->len; i++) {
        g_autoptr(Input) input = load_open(load, paths->pdata[i], error);
        loaded = input && read_file(&tau, input, error);
    }
    builder_profile(tau.builder)->is_process_piece = false;
    note_missing_rank(tau.builder);

    return tau_finish(&tau, loaded);
}

const Reader tau_reader = {"TAU", probe_file, load_file, probe_folder, load_folder};

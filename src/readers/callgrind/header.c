#include "readers/callgrind/callgrind.h"

#include "readers/units.h"

static const char *const header_keys[] = {"version", "creator", "pid",       "cmd",    "part",
                                          "thread",  "desc",    "positions", "events", "event",
                                          "summary", "totals",  nullptr};
static const char *const described_caches[] = {"I1 cache", "D1 cache", "L2 cache", "LL cache", nullptr};
/* Each rank of an MPI program has a process id of its own. */
static const char *const mpi_libraries[] = {"libmpi", "libpmpi", nullptr};

bool callgrind_is_header_key(const char *line, size_t length)
{
    for (const char *const *key = header_keys; *key; key++) {
        if (strlen(*key) == length && memcmp(*key, line, length) == 0)
            return true;
    }
    return false;
}

bool callgrind_is_cachegrind(const CallgrindHeader *header)
{
    return header->program && !header->has_preamble;
}

static guint32 add_event(CallgrindHeader *header, char *name)
{
    bool is_valgrind = header->is_callgrind || callgrind_is_cachegrind(header);
    if (is_valgrind) {
        /* sysTime and sysCpuTime are measured; all else is counted or simulated. */
        bool is_time = g_str_has_suffix(name, "Time");
        EventKind kind = unit_event(name, is_time ? header->system_time_unit : nullptr);
        kind.is_deterministic = !is_time;
        return builder_event(header->builder, kind);
    }
    const char *unit = unit_seconds(name) > 0 ? name : header->event_count ? nullptr : header->options->unit;
    return builder_event(header->builder, unit_event_of_heading(name, unit));
}

static bool read_events(CallgrindHeader *header, char *names, GError **error)
{
    header->skips_events = !(header->options->needs & NEED_ALL_EVENTS) && !header->options->metric;
    header->event_count = 0;
    char *rest = nullptr, *name = strtok_r(names, " \t", &rest);
    for (; name; name = header->skips_events ? nullptr : strtok_r(nullptr, " \t", &rest)) {
        if (MAX(header->event_count, builder_profile(header->builder)->events->len) == CALLGRIND_MOST_EVENTS)
            return input_fail(header->input, error, "there are over %d events, which is the limit",
                              CALLGRIND_MOST_EVENTS);
        guint32 event = add_event(header, name);
        header->events[header->event_count++] = event;
    }
    return header->event_count || input_fail(header->input, error, "'events:' names no event");
}

static bool read_positions(CallgrindHeader *header, char *names, GError **error)
{
    header->position_count = 0;
    header->line_position = NONE;
    for (char *rest = nullptr, *name = strtok_r(names, " \t", &rest); name;
         name = strtok_r(nullptr, " \t", &rest)) {
        if (g_str_equal(name, "line"))
            header->line_position = header->position_count;
        header->position_count++;
    }
    return (header->position_count && header->position_count <= CALLGRIND_MOST_POSITIONS) ||
           input_fail(header->input, error, "'positions:' must name 'instr', 'bb' or 'line'");
}

/* "totals:" ends a part. "summary:" ends cachegrind's file; elsewhere it may count more than the lines do. */
static bool read_total(CallgrindHeader *header, const char *text, bool is_exact, GError **error)
{
    double total = 0;
    number_scan(&text, &total);
    header->summary = is_exact ? 0 : total;
    if (!is_exact)
        return true;
    bool is_valgrind = header->is_callgrind || callgrind_is_cachegrind(header);
    if (is_valgrind && fabs(total - header->cost) > 1e-9 * total)
        return input_fail(
            header->input, error,
            "the costs add up to %.0f, not to this total; the file is damaged, so copy it again",
            header->cost);
    header->cost = 0;
    header->is_closed = true;
    return true;
}

static void read_description(CallgrindHeader *header, char *text)
{
    char *colon = strchr(text, ':');
    if (!colon)
        return;
    *colon = '\0';
    if (g_strv_contains(described_caches, text))
        builder_add_fact(header->builder, text, g_strstrip(colon + 1));
}

bool callgrind_read_header_line(CallgrindHeader *header, const char *key, char *value, GError **error)
{
    g_strstrip(value);
    if (g_str_equal(key, "events"))
        return read_events(header, value, error);
    if (g_str_equal(key, "totals") || g_str_equal(key, "summary"))
        return read_total(header, value, *key == 't' || callgrind_is_cachegrind(header), error);
    if (g_str_equal(key, "desc")) {
        read_description(header, value);
        return true;
    }
    if (g_str_equal(key, "cmd")) {
        value[strcspn(value, " \t")] = '\0';
        g_free(header->program);
        header->program = g_path_get_basename(value);
        return true;
    }
    header->has_preamble = true;
    if (g_str_equal(key, "creator")) {
        header->is_callgrind = g_str_has_prefix(value, "callgrind-");
        builder_add_fact(header->builder, "profiler", value);
    } else if (g_str_equal(key, "pid")) {
        header->process = g_ascii_strtoll(value, nullptr, 10);
    } else if (g_str_equal(key, "thread")) {
        header->thread = g_ascii_strtoll(value, nullptr, 10);
    } else if (g_str_equal(key, "event") && g_str_has_prefix(value, "sysTime") &&
               g_str_has_suffix(value, "s)")) {
        /* "sysTime : sysTime (elapsed ms)" */
        g_strlcpy(header->system_time_unit, value + strlen(value) - 3, sizeof header->system_time_unit);
    } else if (g_str_equal(key, "part")) {
        header->is_closed = false;
    }
    return !g_str_equal(key, "positions") || read_positions(header, value, error);
}

static void describe_run(const CallgrindHeader *header)
{
    Profile *profile = builder_profile(header->builder);
    bool is_rank = false;
    for (guint i = 0; i < profile->modules->len; i++) {
        Module *module = profile_module(profile, i);
        module->is_main = g_strcmp0(module->name, header->program) == 0;
        for (const char *const *library = mpi_libraries; *library; library++)
            is_rank |= g_str_has_prefix(module->name, *library);
    }
    profile->format = callgrind_is_cachegrind(header) ? "cachegrind" : "callgrind";
    profile->default_event = header->events[0];
    if (!header->process)
        return;
    /* A process leaves a file for each thread and each dump. */
    profile->is_process_piece = true;
    if (!profile->has_threads && profile->threads->len)
        profile_thread(profile, 0)->process = header->process;
    g_autofree char *key = g_strdup_printf("%" G_GINT64_FORMAT, header->process);
    profile->execution_key = is_rank ? nullptr : builder_text(header->builder, key);
}

/* At the end of the file: refuses a cut one, and describes the run. */
static bool callgrind_finish_header(CallgrindHeader *header, GError **error)
{
    bool must_close = header->is_callgrind || callgrind_is_cachegrind(header);
    bool is_whole = header->is_closed ||
                    (!must_close && (!input_line_is_open(header->input) || header->summary == header->cost));
    if (!header->event_count || !is_whole)
        return input_fail(header->input, error,
                          "the file ends before its %s, so it is cut short; copy or record it again",
                          must_close || !header->event_count ? "totals" : "last line does");
    describe_run(header);
    return true;
}

static bool probe(const char *head, size_t)
{
    guint known = 0;
    for (const char *line = head; *(line += strspn(line, "\r\n")); line += strcspn(line, "\r\n")) {
        if (g_str_has_prefix(line, "events:") || g_str_has_prefix(line, "# callgrind format"))
            return true;
        size_t length = strcspn(line, ":\r\n");
        if (callgrind_is_header_key(line, length))
            known++;
        else if (*line != '#' && *line != '=' && line[length] != ':' && !known)
            return false;
    }
    return known > 2;
}

static bool load_file(Load *load, Input *input, GError **error)
{
    CallgrindHeader header = {
        .builder = load_begin_profile(load), .options = load->options, .input = input, .position_count = 1};
    bool loaded = callgrind_read_lines(&header, error) && callgrind_finish_header(&header, error);
    g_free(header.program);
    return loaded;
}

const Reader callgrind_reader = {.name = "callgrind", .probe_file = probe, .load_file = load_file};

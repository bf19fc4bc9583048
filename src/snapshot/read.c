/* A snapshot holds finished profiles, in which nothing is repeated. So their records are appended as they
 * stand, without the builder's hashing, which would double the time that thousands of ranks take. */
#include "base/error.h"
#include "snapshot/fields.h"

constexpr int MOST_EVENTS = 10000;
constexpr int MOST_THREAD_EVENTS = 1 << 24;
constexpr int MOST_NODES = 1 << 24;

typedef struct {
    Run run;
    guint first_profile;
} StoredRun;

typedef struct {
    Fields fields;
    Study *study;
    SnapshotEntry entry;
    GPtrArray *builders;
    GArray *runs;     /* StoredRun */
    Builder *builder; /* of the present profile, or nullptr */
    Rule *rule;
} Parser;

/* Room for any record's structure. */
typedef union {
    const char *text;
    gint64 lines;
    Function function;
    SourceRange range;
    Site site;
    Frame frame;
    Thread thread;
    Module module;
    Event event;
    EventCall call;
    ListHead list;
    Fact fact;
    Run run;
    RuleHead rule;
    Selector selector;
    Limit limit;
    FlopTerm term;
    Paragraph paragraph;
} Values;

static bool refuse(const Parser *parser, const char *cause, GError **error)
{
    return input_fail(parser->fields.input, error, "%s" DAMAGED, cause);
}

static bool add_event(Parser *parser, const Event *event, GError **error)
{
    Profile *profile = builder_profile(parser->builder);
    guint32 position = profile->events->len;
    if (position == MOST_EVENTS)
        return input_fail(parser->fields.input, error,
                          "a profile has over 10,000 events, which is the limit");
    if (builder_event(parser->builder, event->kind) != position)
        return refuse(parser, "two events have one name", error);
    profile_event(profile, position)->profiled_time = event->profiled_time;
    profile_event(profile, position)->idle_wall = event->idle_wall;
    return true;
}

static bool add_range(Parser *parser, const SourceRange *range, GError **error)
{
    Profile *profile = builder_profile(parser->builder);
    if (!profile->functions->len || !range->file || !range->first || range->last < range->first)
        return refuse(parser, "a range needs a function before it, a file and rising lines", error);
    Function *function = profile_function(profile, profile->functions->len - 1);
    if (!function->range_count++)
        function->first_range = profile->ranges->len;
    g_array_append_vals(profile->ranges, range, 1);
    return true;
}

static bool add_to_profile(Parser *parser, RecordKind kind, Values *values, GError **error)
{
    Profile *profile = builder_profile(parser->builder);
    switch (kind) {
    case RECORD_FUNCTION:
        values->function.first_range = values->function.range_count = 0;
        g_array_append_vals(profile->functions, values, 1);
        return *values->function.name || refuse(parser, "a function has no name", error);
    case RECORD_RANGE:
        return add_range(parser, &values->range, error);
    case RECORD_SITE:
        return g_array_append_vals(profile->sites, values, 1) != nullptr;
    case RECORD_FRAME:
        return g_array_append_vals(profile->frames, values, 1) != nullptr;
    case RECORD_MODULE:
        return g_array_append_vals(profile->modules, values, 1) != nullptr;
    case RECORD_FACT:
        return g_array_append_vals(profile->facts, values, 1) != nullptr;
    case RECORD_THREAD:
        g_array_append_vals(profile->threads, values, 1);
        return values->thread.node + 1 <= MOST_NODES ||
               refuse(parser, "the node's number is too large", error);
    case RECORD_EVENT:
        return add_event(parser, &values->event, error);
    case RECORD_CALL:
        builder_add_call(parser->builder, values->call.event, values->call.call);
        return true;
    case RECORD_TEXT:
    case RECORD_NOTICE:
        g_ptr_array_add(kind == RECORD_TEXT ? parser->fields.texts : profile->notices, (char *)values->text);
        return true;
    default: {
        RecordKind items = kind == RECORD_SITE_COSTS    ? RECORD_SITE
                           : kind == RECORD_FRAME_COSTS ? RECORD_FRAME
                                                        : RECORD_FUNCTION;
        CellList *list = event_list(profile_event(profile, values->list.event), kind, values->list);
        return fields_read_pairs(&parser->fields, items, list, error);
    }
    }
}

static StoredRun *last_run(const Parser *parser)
{
    return parser->runs->len ? &g_array_index(parser->runs, StoredRun, parser->runs->len - 1) : nullptr;
}

static void begin_run(Parser *parser, const Run *run)
{
    StoredRun stored = {{.name = run->name, .threads = run->threads, .ranks = run->ranks},
                        parser->builders->len};
    stored.run.facts = g_array_new(false, false, sizeof(Fact));
    g_array_append_val(parser->runs, stored);
}

static bool check_run(const Parser *parser, GError **error)
{
    return last_run(parser)->first_profile < parser->builders->len ||
           refuse(parser, "the run before this line has no profile", error);
}

static bool add_to_study(Parser *parser, RecordKind kind, Values *values, GError **error)
{
    Study *study = parser->study;
    switch (kind) {
    case RECORD_RUN:
        if (last_run(parser) && !check_run(parser, error))
            return false;
        begin_run(parser, &values->run);
        return true;
    case RECORD_META:
        return last_run(parser) ? g_array_append_vals(last_run(parser)->run.facts, values, 1) != nullptr
                                : refuse(parser, "a meta record needs a run before it", error);
    case RECORD_RULE:
        parser->rule = study_add_rule(study, study_rules(study, values->rule.kind), values->rule.name);
        return true;
    case RECORD_SELECT:
        return parser->rule ? g_array_append_vals(parser->rule->selectors, values, 1) != nullptr
                            : refuse(parser, "a select record needs a rule before it", error);
    case RECORD_LIMIT:
        g_array_append_vals(study->limits, values, 1);
        return values->limit.glob || values->limit.kind == LIMIT_RUN ||
               refuse(parser, "the limit has no pattern", error);
    case RECORD_FLOPS:
        return g_array_append_vals(study->flop_terms, values, 1) != nullptr;
    case RECORD_PARAGRAPH:
        values->paragraph.origin = study_text(study, input_path(parser->fields.input));
        return g_array_append_vals(study->paragraphs, values, 1) != nullptr;
    case RECORD_REMARK:
        g_ptr_array_add(study->notices, (char *)values->text);
        return true;
    default:
        if (values->lines != (gint64)input_line_number(parser->fields.input))
            return refuse(parser, "lines are missing or were added", error);
        return last_run(parser) ? check_run(parser, error) : refuse(parser, "it holds no profile", error);
    }
}

static bool end_profile(Parser *parser, GError **error)
{
    Profile *profile = builder_profile(g_steal_pointer(&parser->builder));
    profile->part_count = MAX(profile->part_count, 1);
    return profile->default_event == NONE || profile->default_event < profile->events->len ||
           refuse(parser, "the profile before this line lacks its default event", error);
}

static bool begin_profile(Parser *parser, GError **error)
{
    if (!last_run(parser))
        begin_run(parser, &(Run){.name = ""});
    parser->builder = builder_new();
    g_ptr_array_add(parser->builders, parser->builder);
    Fields *fields = &parser->fields;
    fields->strings = builder_profile(parser->builder)->strings;
    g_ptr_array_set_size(fields->texts, 0);
    memset(fields->counts, 0, sizeof fields->counts);
    return fields_read(fields, RECORD_PROFILE, builder_profile(parser->builder), error);
}

static bool read_record(Parser *parser, RecordKind kind, GError **error)
{
    Fields *fields = &parser->fields;
    Values values;
    if (kind < RECORD_PROFILE) {
        if (!parser->builder)
            return refuse(parser, "this record needs a profile before it", error);
        if (!fields_read(fields, kind, &values, error) || !add_to_profile(parser, kind, &values, error))
            return false;
        fields->counts[kind]++;
        return (guint64)fields->counts[RECORD_EVENT] * fields->counts[RECORD_THREAD] <= MOST_THREAD_EVENTS ||
               input_fail(fields->input, error,
                          "threads times events is over 16 million, which is the limit");
    }
    if (parser->builder && !end_profile(parser, error))
        return false;
    if (kind == RECORD_PROFILE)
        return begin_profile(parser, error);
    fields->strings = parser->study->strings;
    if (kind == RECORD_STUDY || kind == RECORD_ENTRY)
        return fields_read(fields, kind,
                           kind == RECORD_STUDY ? (void *)&parser->study->settings : &parser->entry, error);
    return fields_read(fields, kind, &values, error) && add_to_study(parser, kind, &values, error);
}

/* RECORD_COUNT for one that a later release added. */
static RecordKind find_record(char *line, char **rest)
{
    for (RecordKind kind = 0; kind < RECORD_COUNT; kind++) {
        const char *name = snapshot_records[kind].name;
        char *end = line;
        for (; *name && *end == *name; end++)
            name++;
        *rest = end;
        if (!*name && (*end == '\t' || !*end))
            return kind;
    }
    return RECORD_COUNT;
}

static bool read_lines(Parser *parser, GError **error)
{
    Input *input = parser->fields.input;
    size_t length = 0;
    const char *head = input_peek(input, 32, &length);
    if (!snapshot_probe(head, length))
        return fail_at_line(error, input_path(input), 1,
                            "it does not begin with 'psheet' and a version" DAMAGED);
    if (!snapshot_check_version(input, error))
        return false;
    input_line(input, nullptr);
    RecordKind kind = RECORD_COUNT;
    for (char *line; (line = input_line(input, &length));) {
        if (kind == RECORD_END && !length)
            continue;
        if (kind == RECORD_END)
            return input_fail(input, error,
                              "there is more after the snapshot's end; keep each in its own file");

        kind = find_record(line, &parser->fields.rest);
        if (kind != RECORD_COUNT && !read_record(parser, kind, error))
            return false;
        const char *rest = parser->fields.rest;
        if (rest != line + length && rest + strlen(rest) != line + length)
            return refuse(parser, "the line holds a NUL byte", error);
    }
    return kind == RECORD_END || input_fail(input, error, "the snapshot is cut short; copy or make it again");
}

static void stored_run_clear(void *stored)
{
    g_array_unref(((StoredRun *)stored)->run.facts);
}

/* Returns the StoredRun array, or nullptr. */
static GArray *parse(Input *input, Study *study, GPtrArray *builders, SnapshotEntry *entry, GError **error)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GArray) runs = g_array_new(false, false, sizeof(StoredRun));
    g_array_set_clear_func(runs, stored_run_clear);
    Parser parser = {
        .fields = {.input = input, .texts = texts}, .study = study, .builders = builders, .runs = runs};
    g_autoptr(GError) cause = nullptr;
    bool is_read = read_lines(&parser, &cause);
    /* A failed checksum explains whatever else went wrong. */
    if (!input_check(input, error))
        return nullptr;
    if (!is_read) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return nullptr;
    }
    if (entry)
        *entry = parser.entry;
    return g_steal_pointer(&runs);
}

static guint end_of_run(const GArray *runs, guint run, const GPtrArray *builders)
{
    return run + 1 < runs->len ? g_array_index(runs, StoredRun, run + 1).first_profile : builders->len;
}

bool snapshot_probe(const char *head, size_t size)
{
    size_t length = strlen(SNAPSHOT_SIGNATURE);
    return size > length && g_str_has_prefix(head, SNAPSHOT_SIGNATURE) && g_ascii_isdigit(head[length]);
}

bool snapshot_check_version(Input *input, GError **error)
{
    size_t size = 0;
    const char *head = input_peek(input, 32, &size);
    guint64 version =
        snapshot_probe(head, size) ? g_ascii_strtoull(head + strlen(SNAPSHOT_SIGNATURE), nullptr, 10) : 0;
    return version <= SNAPSHOT_VERSION ||
           fail_at_line(error, input_path(input), 1,
                        "this snapshot has format version %" G_GUINT64_FORMAT
                        ", and this profsheet knows only up to %d; install a newer profsheet",
                        version, SNAPSHOT_VERSION);
}

bool snapshot_read_study(Input *input, Study *study, SnapshotEntry *entry, GError **error)
{
    g_autoptr(GPtrArray) builders = g_ptr_array_new_with_free_func((GDestroyNotify)builder_free);
    g_autoptr(GArray) runs = parse(input, study, builders, entry, error);
    g_autofree char *file_name = g_path_get_basename(input_path(input));
    if (g_str_has_suffix(file_name, ".psheet") && *file_name != '.')
        *strrchr(file_name, '.') = '\0';
    for (guint i = 0; runs && i < runs->len; i++) {
        const StoredRun *stored = &g_array_index(runs, StoredRun, i);
        for (guint at = stored->first_profile; at < end_of_run(runs, i, builders); at++) {
            Profile *profile = builder_finish(g_steal_pointer(&builders->pdata[at]));
            profile->format = profile->format ? profile->format : "snapshot";
            Run *run = study_add_repeat(study, *stored->run.name ? stored->run.name : file_name, profile);
            if (run->repeats->len > 1)
                continue;
            run->threads = stored->run.threads;
            run->ranks = stored->run.ranks;
            g_array_append_vals(run->facts, stored->run.facts->data, stored->run.facts->len);
        }
    }
    return runs != nullptr;
}

static void fold_run_into(Builder *builder, const Run *run, const Study *study)
{
    Profile *profile = builder_profile(builder);
    profile->stated_threads = run->threads ? run->threads : profile->stated_threads;
    profile->stated_ranks = run->ranks ? run->ranks : profile->stated_ranks;
    g_autoptr(GArray) own = profile->facts;
    profile->facts = g_array_new(false, true, sizeof(Fact));
    const GArray *first_to_last[] = {run->facts, own};
    for (size_t list = 0; list < G_N_ELEMENTS(first_to_last); list++) {
        for (guint i = 0; i < first_to_last[list]->len; i++) {
            const Fact *fact = &g_array_index(first_to_last[list], Fact, i);
            builder_add_fact(builder, fact->key, fact->value);
        }
    }
    for (guint i = 0; i < study->notices->len; i++)
        builder_add_notice(builder, "%s", (const char *)study->notices->pdata[i]);
}

bool snapshot_read_profiles(Input *input, GPtrArray *builders, GError **error)
{
    g_autoptr(Study) study = study_new();
    g_autoptr(GArray) runs = parse(input, study, builders, nullptr, error);
    for (guint i = 0; runs && i < runs->len; i++) {
        const StoredRun *stored = &g_array_index(runs, StoredRun, i);
        for (guint at = stored->first_profile; at < end_of_run(runs, i, builders); at++) {
            Builder *builder = builders->pdata[at];
            fold_run_into(builder, &stored->run, study);
            /* A lone profile's run was named after its path, and two such names may well be equal. */
            if (builders->len > 1 && *stored->run.name)
                builder_profile(builder)->run_name = builder_text(builder, stored->run.name);
        }
    }
    return runs != nullptr;
}

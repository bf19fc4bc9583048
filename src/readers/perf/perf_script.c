/* Reads the text that `perf script` prints: for each sample a line, and then perhaps its call chain. */
#include "base/error.h"
#include "readers/perf/script_line.h"
#include "readers/perf/tally.h"
#include "readers/reader.h"

constexpr int MOST_EVENTS = 4096;
constexpr int MOST_KNOWN_LINES = 200000;

typedef struct {
    guint64 address;
    guint32 function; /* NONE for an inlined one, until its host's module is known */
    const char *inlined_name, *file;
    guint32 line;
    bool is_unmapped;
} ScriptFrame;

typedef struct {
    Builder *builder;
    Needs needs;
    Tally *tally;
    GString *text;           /* for copies of fields */
    char *host;              /* from the comments of --header, as are the frequencies */
    GHashTable *frequencies; /* by event name */
    GHashTable *events;      /* the profile's, plus one, by name */
    GHashTable *programs;    /* the modules, plus one, that a command is named after */
    GHashTable *known_lines; /* a ScriptFrame for each line of a chain; they repeat, and are dear to parse */
    GString *module_path;    /* the last one, which the next frame mostly shares */
    guint32 module;

    bool is_open; /* these are of the sample being read */
    bool has_chain;
    TalliedSample sample;
    GString *command;
    GArray *frames;
    bool expects_modules, expects_chains;
} Script;

static const char *copy_field(Script *script, Field field)
{
    return g_string_append_len(g_string_truncate(script->text, 0), field.start, (gssize)field.length)->str;
}

static void read_comment(Script *script, const char *line)
{
    static const char *const facts[][2] = {
        {"# cpudesc : ", "machine"}, {"# arch : ", "architecture"}, {"# nrcpus online : ", "processors"}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        if (g_str_has_prefix(line, facts[i][0]))
            builder_add_fact(script->builder, facts[i][1], line + strlen(facts[i][0]));
    }
    if (g_str_has_prefix(line, "# hostname : ") && !script->host)
        script->host = g_strdup(line + strlen("# hostname : "));
    const char *rate = strstr(line, "sample_freq } = ");
    if (g_str_has_prefix(line, "# event : name = ") && rate && strstr(rate, " freq = 1")) {
        const char *name = line + strlen("# event : name = ");
        g_hash_table_insert(
            script->frequencies, g_strndup(name, strstr(name, ", ") ? strstr(name, ", ") - name : 0),
            GUINT_TO_POINTER(g_ascii_strtoull(rate + strlen("sample_freq } = "), nullptr, 10)));
    }
}

static guint32 event_of(Script *script, const SampleLine *line)
{
    const char *name = line->event.length ? copy_field(script, line->event)
                       : line->has_period ? "events"
                                          : "samples";
    guint32 known = GPOINTER_TO_UINT(g_hash_table_lookup(script->events, name));
    if (known || g_hash_table_size(script->events) == MOST_EVENTS)
        return known - 1;
    SampledEvent event = {name, nullptr, line->has_period,
                          GPOINTER_TO_UINT(g_hash_table_lookup(script->frequencies, name))};
    guint32 position = tally_event(script->tally, event);
    g_hash_table_insert(script->events, g_strdup(name), GUINT_TO_POINTER(position + 1));
    return position;
}

static guint32 module_of(Script *script, Field path)
{
    constexpr int LONGEST_COMMAND = 15;
    GString *last = script->module_path;
    if (script->module != NONE && last->len == path.length &&
        (!path.length || !memcmp(last->str, path.start, path.length)))
        return script->module;
    g_string_assign(last, copy_field(script, path));
    script->module = builder_module(script->builder, last->str);
    const char *name = profile_module(builder_profile(script->builder), script->module)->name;
    if (*name && strncmp(name, script->command->str, LONGEST_COMMAND) == 0)
        g_hash_table_add(script->programs, GUINT_TO_POINTER(script->module + 1));
    return script->module;
}

static ScriptFrame add_frame(Script *script, const FrameLine *line)
{
    ScriptFrame frame = {.address = line->address, .function = NONE};
    if (line->is_inlined) {
        frame.inlined_name = builder_text(script->builder, copy_field(script, line->symbol));
    } else {
        guint32 module = module_of(script, line->module);
        frame.function = builder_function(script->builder, module, copy_field(script, line->symbol), nullptr);
        frame.is_unmapped = g_str_equal(script->module_path->str, "[unknown]") &&
                            g_str_equal(script->text->str, UNKNOWN_FUNCTION);
        script->expects_modules |= line->module.length > 0;
        if (line->address > G_MAXINT64 && line->module.length && !frame.is_unmapped)
            profile_function(builder_profile(script->builder), frame.function)->category = CATEGORY_KERNEL;
    }
    g_array_append_val(script->frames, frame);
    return frame;
}

/* "  solver.c:12", under a frame. Code without lines has "  module[address]" or "  ??:0" there. */
static void add_source_line(Script *script, char *line)
{
    ScriptFrame *frame = &g_array_index(script->frames, ScriptFrame, script->frames->len - 1);
    if (g_str_has_suffix(line, " (inlined)") && frame->function != NONE) {
        frame->inlined_name = profile_function(builder_profile(script->builder), frame->function)->name;
        frame->function = NONE;
    }
    char *colon = strrchr(line, ':');
    frame->line = colon ? (guint32)g_ascii_strtoull(colon + 1, nullptr, 10) : 0;
    if (colon && frame->line) {
        *colon = '\0';
        frame->file = builder_text(script->builder, g_strstrip(line));
    }
}

/* Inlined functions come before their host, with its address. perf also marks a host as inlined where DWARF
 * calls it by another name than its symbol, and then leaves its module out. */
static bool is_hosted(const GArray *frames, guint at)
{
    const ScriptFrame *frame = &g_array_index(frames, ScriptFrame, at);
    return frame->inlined_name && at + 1 < frames->len && frame[1].address == frame->address;
}

static guint32 site_of(Script *script, guint host)
{
    const ScriptFrame *frames = &g_array_index(script->frames, ScriptFrame, 0);
    guint32 module = profile_function(builder_profile(script->builder), frames[host].function)->module;
    guint32 site = builder_site(script->builder,
                                (Site){frames[host].file, frames[host].line, frames[host].function, NONE});
    for (guint i = host; i-- > 0;) {
        guint32 function = builder_function(script->builder, module, frames[i].inlined_name, nullptr);
        site = builder_site(script->builder, (Site){frames[i].file, frames[i].line, function, site});
    }
    return site;
}

static void close_sample(Script *script)
{
    if (!script->is_open)
        return;
    if (!script->frames->len)
        add_frame(script,
                  &(FrameLine){.module = {"[unknown]", script->expects_modules ? strlen("[unknown]") : 0}});
    TalliedSample *sample = &script->sample;
    guint leaf = 0;
    while (is_hosted(script->frames, leaf))
        leaf++;
    for (guint i = script->frames->len; i-- > leaf;) {
        ScriptFrame *frame = &g_array_index(script->frames, ScriptFrame, i);
        if (is_hosted(script->frames, i) || (frame->is_unmapped && i > leaf))
            continue;
        if (frame->function == NONE)
            frame->function =
                builder_function(script->builder, module_of(script, (Field){}), frame->inlined_name, nullptr);
        sample->function = frame->function;
        if (script->expects_chains && script->needs & NEED_STACKS)
            sample->frame = builder_frame(script->builder, sample->frame, frame->function);
    }
    if (script->needs & NEED_LINES && (leaf || g_array_index(script->frames, ScriptFrame, 0).file))
        sample->site = site_of(script, leaf);
    tally_add(script->tally, sample);
    script->is_open = false;
}

static bool open_sample(Script *script, const SampleLine *line)
{
    close_sample(script);
    g_array_set_size(script->frames, 0);
    if (g_str_has_prefix(line->rest, "PERF_RECORD_") ||
        g_str_has_prefix(copy_field(script, line->event), "PERF_RECORD_"))
        return true;
    script->is_open = true;
    script->has_chain = false;
    g_string_assign(script->command, copy_field(script, line->command));
    script->sample = (TalliedSample){
        .event = event_of(script, line),
        .thread = line->has_thread
                      ? builder_thread(script->builder, script->host, line->process, line->thread)
                      : NONE,
        .frame = NONE,
        .site = NONE,
        .cost = line->has_period ? line->period : 1,
        .time = line->time,
    };
    FrameLine frame;
    if (script_parse_frame(line->rest, &frame))
        add_frame(script, &frame);
    return script->sample.event != NONE;
}

static void join_chain(Script *script)
{
    if (!script->has_chain)
        g_array_set_size(script->frames, 0);
    script->has_chain = script->expects_chains = true;
}

static void add_chain_frame(Script *script, const char *line, const FrameLine *frame)
{
    join_chain(script);
    ScriptFrame *known = g_new(ScriptFrame, 1);
    *known = add_frame(script, frame);
    if (g_hash_table_size(script->known_lines) == MOST_KNOWN_LINES)
        g_hash_table_remove_all(script->known_lines);
    g_hash_table_insert(script->known_lines, g_strdup(line), known);
}

static bool read_line(Script *script, Input *input, char *line, GError **error)
{
    const ScriptFrame *known = script->is_open ? g_hash_table_lookup(script->known_lines, line) : nullptr;
    if (known) {
        join_chain(script);
        g_array_append_vals(script->frames, known, 1);
        return true;
    }
    SampleLine sample;
    FrameLine frame;
    bool is_frame = script->is_open && script_parse_frame(line, &frame);
    bool is_sample = !(is_frame && *line == '\t') && *line != '#' && script_parse_sample(line, &sample);
    if (is_sample && (sample.is_certain || !script->is_open))
        return open_sample(script, &sample) ||
               input_fail(input, error, "there are over %d events, which is the limit", MOST_EVENTS);
    if (is_frame)
        add_chain_frame(script, line, &frame);
    else if (!*line)
        close_sample(script);
    else if (*line == '#')
        read_comment(script, line);
    else if (script->is_open && script->frames->len && *line == ' ')
        add_source_line(script, line);
    else if (!g_str_has_prefix(line, "PERF_RECORD_"))
        return input_fail(
            input, error,
            "this is neither a sample nor a frame of `perf script`; save its output again, without "
            "its messages, or give the perf.data itself");
    return true;
}

/* The costliest of the modules that commands are named after. */
static void mark_main_program(Script *script)
{
    Profile *profile = builder_profile(script->builder);
    g_autofree double *shares = tally_function_shares(profile);
    g_autofree double *module_shares = g_new0(double, profile->modules->len);
    for (guint32 i = 0; i < profile->functions->len; i++)
        module_shares[profile_function(profile, i)->module] += shares[i];
    guint32 best = NONE;
    for (guint32 i = 0; i < profile->modules->len; i++) {
        if (g_hash_table_contains(script->programs, GUINT_TO_POINTER(i + 1)) &&
            (best == NONE || module_shares[i] > module_shares[best]))
            best = i;
    }
    if (best != NONE)
        profile_module(profile, best)->is_main = true;
}

static bool read_script(Script *script, Input *input, GError **error)
{
    bool is_cut = false;
    for (char *line; !is_cut && (line = input_line(input, nullptr));) {
        g_strchomp(line);
        /* perf ends every line, but an editor may drop the last line end. */
        is_cut =
            input_line_is_open(input) && script->expects_modules && *line && !g_str_has_suffix(line, ")");
        if (!is_cut && !read_line(script, input, line, error))
            return false;
    }
    is_cut |= script->is_open && script->expects_chains && !script->frames->len;
    if (is_cut)
        tally_note_cut(script->tally);
    if (!is_cut || !script->expects_chains)
        close_sample(script);
    tally_finish(script->tally);
    mark_main_program(script);
    return true;
}

static guint hash_line(const void *line)
{
    return hash_text(0, line);
}

static bool load_file(Load *load, Input *input, GError **error)
{
    Builder *builder = load_begin_profile(load);
    g_autoptr(Tally) tally = tally_new(builder, (load->options->needs & NEED_WALL) != 0);
    g_autoptr(GHashTable) frequencies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) events = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) programs = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GString) text = g_string_new(nullptr);
    g_autoptr(GString) module_path = g_string_new(nullptr);
    g_autoptr(GString) command = g_string_new(nullptr);
    g_autoptr(GArray) frames = g_array_new(false, false, sizeof(ScriptFrame));
    g_autoptr(GHashTable) known_lines = g_hash_table_new_full(hash_line, g_str_equal, g_free, g_free);
    Script script = {.builder = builder,
                     .needs = load->options->needs,
                     .tally = tally,
                     .text = text,
                     .frequencies = frequencies,
                     .events = events,
                     .programs = programs,
                     .known_lines = known_lines,
                     .module_path = module_path,
                     .module = NONE,
                     .command = command,
                     .frames = frames};
    bool is_read = read_script(&script, input, error);
    g_free(script.host);
    return is_read;
}

static bool probe_file(const char *head, size_t)
{
    head += strspn(head, "\r\n");
    while (*head == '#') {
        head += strcspn(head, "\n");
        head += strspn(head, "\r\n");
    }
    g_auto(GStrv) lines = g_strsplit(head, "\n", 3);
    SampleLine sample;
    FrameLine frame;
    if (!lines[0] || !script_parse_sample(g_strchomp(lines[0]), &sample))
        return false;
    bool has_chain = lines[1] && g_ascii_isspace(*lines[1]) && script_parse_frame(lines[1], &frame);
    return has_chain || (sample.time && sample.has_thread) || script_parse_frame(sample.rest, &frame);
}

const Reader perf_script_reader = {.name = "perf script", .probe_file = probe_file, .load_file = load_file};

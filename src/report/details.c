#include "report/details.h"

#include "analysis/calls.h"

#include <string.h>

constexpr int MOST_LINES = 12;
constexpr int MOST_HOT_LINES = 5;
constexpr int MOST_RUNS = 12;
constexpr int MOST_NAMED_RUNS = 3;
constexpr int MOST_FLAGS = 40;

/* The row whose details are being made. */
typedef struct {
    View *view;
    GArray *details;
    Level level;
    guint32 item;
} Row;

static void detail_clear(void *data)
{
    Detail *detail = data;
    g_ptr_array_unref(detail->lines);
    g_ptr_array_unref(detail->notes);
}

static Detail *add_detail(const Row *row, const char *title, bool is_code)
{
    Detail detail = {title, is_code, g_ptr_array_new_with_free_func(g_free),
                     g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(row->details, detail);
    return &g_array_index(row->details, Detail, row->details->len - 1);
}

static void add_line(Detail *detail, const char *text, const char *note)
{
    g_ptr_array_add(detail->lines, g_strdup(text));
    g_ptr_array_add(detail->notes, g_strdup(note));
}

/* Adds a text once, and notes the runs that have it. */
typedef struct {
    char *text;
    guint runs[MOST_NAMED_RUNS], run_count, last_run;
} Seen;

static void note_text(GArray *seen, const char *text, guint run)
{
    guint at = 0;
    while (at < seen->len && !g_str_equal(g_array_index(seen, Seen, at).text, text))
        at++;
    if (at == MOST_LINES + 1)
        return;
    if (at == seen->len)
        g_array_append_vals(seen, &(Seen){g_strdup(text), .last_run = NONE}, 1);
    Seen *entry = &g_array_index(seen, Seen, at);
    if (entry->last_run != run && entry->run_count++ < MOST_NAMED_RUNS)
        entry->runs[entry->run_count - 1] = run;
    entry->last_run = run;
}

static void note_names(GArray *seen, const Profile *, const Function *function, guint run)
{
    note_text(seen, function->name, run);
}

static void note_producer(GArray *seen, const Profile *, const Function *function, guint run)
{
    if (!function->producer)
        return;
    /* GCC spells -march=native out as some two hundred flags. */
    g_auto(GStrv) words = g_strsplit(function->producer, " ", -1);
    bool is_long = g_strv_length(words) > MOST_FLAGS;
    g_autoptr(GString) text = g_string_new(nullptr);
    for (char **word = words; *word; word++) {
        if (!is_long || !g_str_has_prefix(*word, "-m") || strchr(*word, '='))
            g_string_append_printf(text, "%s%s", text->len ? " " : "", *word);
    }
    note_text(seen, g_string_append(text, is_long ? " (-m flags left out)" : "")->str, run);
}

static void note_ranges(GArray *seen, const Profile *profile, const Function *function, guint run)
{
    SourceRange start = {function->file, function->line, function->line};
    guint32 count = function->range_count ? function->range_count : function->file != nullptr;
    for (guint32 i = 0; i < count; i++) {
        const SourceRange *range =
            function->range_count ? profile_range(profile, function->first_range + i) : &start;
        g_autofree char *text = !range->first ? g_strdup(range->file)
                                : range->last > range->first
                                    ? g_strdup_printf("%s:%u–%u", range->file, range->first, range->last)
                                    : g_strdup_printf("%s:%u", range->file, range->first);
        note_text(seen, text, run);
    }
}

static void add_seen(const Row *row, Detail *detail, const Seen *seen, guint run_count)
{
    g_autoptr(GString) note = g_string_new(nullptr);
    for (guint i = 0; seen->run_count < run_count && i < MIN(seen->run_count, MOST_NAMED_RUNS); i++)
        g_string_append_printf(note, "%s%s", i ? ", " : "", view_run_label(row->view, seen->runs[i]));
    if (note->len && seen->run_count > MOST_NAMED_RUNS)
        g_string_append_printf(note, " and %u more", seen->run_count - MOST_NAMED_RUNS);
    add_line(detail, seen->text, note->len ? note->str : nullptr);
}

/* Lists what `note` finds in the item's members, in the first repeat of each run. */
static void list_members(const Row *row, const char *title,
                         void (*note)(GArray *, const Profile *, const Function *, guint))
{
    Analysis *analysis = row->view->analysis;
    g_autoptr(GArray) seen = g_array_new(false, false, sizeof(Seen));
    guint run_count = 0;
    for (guint run = 0; run < analysis->run_count; run++) {
        guint execution = analysis->runs[run].first_profile;
        const Profile *profile = analysis->executions[execution].profile;
        guint32 count = 0;
        const guint32 *members = analysis_members(analysis, row->level, row->item, execution, &count);
        run_count += count > 0;
        for (guint32 i = 0; i < count; i++)
            note(seen, profile, profile_function(profile, members[i]), run);
    }
    Detail *detail = seen->len ? add_detail(row, title, true) : nullptr;
    for (guint i = 0; i < seen->len; i++) {
        if (i < MOST_LINES)
            add_seen(row, detail, &g_array_index(seen, Seen, i), run_count);
        else
            add_line(detail, "…", "and more");
        g_free(g_array_index(seen, Seen, i).text);
    }
}

/* The run that a row's detail speaks of: the one in focus, if it has the item. */
static guint telling_run(const Row *row)
{
    const Breakdown *breakdown = analysis_breakdown(row->view->analysis, row->level);
    guint run = view_outcome(row->view)->focus;
    for (guint other = 0; other < row->view->analysis->run_count && !breakdown_has(breakdown, row->item, run);
         other++)
        run = other;
    return run;
}

static const char *title_in_run(const Row *row, const char *title, guint run)
{
    if (row->view->analysis->run_count == 1)
        return title;
    g_autofree char *text = g_strdup_printf("%s in %s", title, view_run_label(row->view, run));
    return g_string_chunk_insert_const(row->view->strings, text);
}

static void add_share(Detail *detail, const char *text, double fraction)
{
    g_autoptr(GString) note = g_string_new(nullptr);
    value_append(note, value_of_number(fraction), (NumberStyle){1, .suffix = " %", .shift = 2});
    add_line(detail, text, note->str);
}

/* With their shares of the whole run. */
static void list_children(const Row *row, const char *title, guint run, guint most)
{
    Level level = row->level == LEVEL_FUNCTION ? LEVEL_LINE : LEVEL_FUNCTION;
    const Breakdown *children = analysis_breakdown(row->view->analysis, level);
    guint32 count = 0, left_out = 0;
    const guint32 *items = view_children(row->view, row->level, row->item, &count);
    Detail *detail = nullptr;
    for (guint32 i = 0; i < count; i++) {
        double coverage = breakdown_value(children, MEASURE_COVERAGE, items[i], run);
        if (is_absent(coverage) || (level == LEVEL_LINE && !children->items[items[i]].line))
            continue;
        detail = detail ? detail : add_detail(row, title_in_run(row, title, run), true);
        if (detail->lines->len < most)
            add_share(detail, view_label(row->view, level, items[i]), coverage / 100);
        else
            left_out++;
    }
    if (left_out && level == LEVEL_FUNCTION)
        add_line(detail, "…", view_printf(row->view, "and %u more", left_out));
}

static void list_callers(const Row *row, guint run)
{
    guint32 count = 0;
    const Caller *callers = analysis_callers(row->view->analysis, row->item, run, &count);
    Detail *detail = count ? add_detail(row, title_in_run(row, "Callers", run), true) : nullptr;
    for (guint32 i = 0; i < MIN(count, MOST_HOT_LINES); i++)
        add_share(detail, view_label(row->view, LEVEL_FUNCTION, callers[i].caller), callers[i].share);
}

GArray *details_of(View *view, Level level, guint32 item)
{
    if (level > LEVEL_CATEGORY || item == analysis_breakdown(view->analysis, level)->idle_item)
        return nullptr;
    Row row = {view, g_array_new(false, false, sizeof(Detail)), level, item};
    g_array_set_clear_func(row.details, detail_clear);
    const Item *subject = &analysis_breakdown(view->analysis, level)->items[item];
    guint run = telling_run(&row), run_count = view->analysis->run_count;
    if (subject->joined)
        add_line(add_detail(&row, "Why this is one row", false), subject->joined, nullptr);
    if (level == LEVEL_FUNCTION) {
        if (subject->joined)
            list_members(&row, "Names joined", note_names);
        list_members(&row, "Source", note_ranges);
        if (view->analysis->executions[view->analysis->runs[run].first_profile].profile->sites->len)
            list_children(&row, "Hottest lines", run, MOST_HOT_LINES);
        list_callers(&row, run);
        list_members(&row, "Compiler", note_producer);
        return row.details;
    }
    bool lists_all_runs = level == LEVEL_REGION && !subject->is_unknown && run_count <= MOST_RUNS;
    for (guint each = 0; each < run_count; each++) {
        if (lists_all_runs || each == run)
            list_children(&row, "Functions", each, MOST_LINES);
    }
    if (level == LEVEL_REGION && !subject->is_unknown)
        list_members(&row, "Source", note_ranges);
    return row.details;
}

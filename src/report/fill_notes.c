/* What helps to read the rest: <notices>, <inlining>, <method>, <glossary> and <names>. */
#include "report/filling.h"
#include "report/findings/inlining.h"
#include "report/values.h"

constexpr int MOST_INLININGS = 4;

void fill_notices(Filling *filling, const xmlNode *element)
{
    const GPtrArray *notices = filling->view->analysis->notices;
    guint most = (guint)attribute_count(element, "top", 0);
    for (guint i = 0; i < notices->len; i++) {
        Prose prose = filling_prose(filling, BLOCK_BULLET);
        if (most && i == most && i + 1 < notices->len) {
            say(&prose, "The full report has %s more notices.",
                number_in_words(filling->view, notices->len - i));
            break;
        }
        say(&prose, "%s", notices->pdata[i]);
    }
}

void fill_inlining(Filling *filling, const xmlNode *)
{
    g_autoptr(GArray) found = inlinings_find(filling->view);
    for (guint i = 0; i < MIN(found->len, MOST_INLININGS); i++) {
        Prose prose = filling_prose(filling, found->len > 1 ? BLOCK_BULLET : BLOCK_PARAGRAPH);
        prose.link = "#table-function";
        say_inlining(&prose, &g_array_index(found, Inlining, i));
    }
}

static void say_noise(const Prose *prose)
{
    View *view = prose->view;
    const Analysis *analysis = view->analysis;
    const char *repeats = value_look_up(view, "repeats");
    if (analysis->runs[analysis->baseline].is_deterministic)
        say(prose, " The counts are exact, so they need no repeats.");
    else if (repeats)
        say(prose,
            " Figures are means of %s executions, with 95 %s intervals from Student’s t. A function is "
            "called faster or "
            "slower after a t-test on the logarithm of its cost, with the drift of whole executions taken "
            "out and a "
            "correction for the number of functions.",
            repeats, "%");
    else
        say(prose,
            analysis->run_count > 1 ? " Each run was executed once, so run-to-run noise is unknown; runs "
                                      "within 2 %s of each other count as a tie."
                                    : " The run was executed once, so run-to-run noise is unknown.",
            "%");
}

void fill_method(Filling *filling, const xmlNode *)
{
    View *view = filling->view;
    const Analysis *analysis = view->analysis;
    const RunSummary *baseline = &analysis->runs[analysis->baseline];
    Prose prose = filling_prose(filling, BLOCK_PARAGRAPH);
    say(&prose,
        analysis->run_count > 1 ? "The baseline’s profile (%s) measures %c" : "The profile (%s) measures %c",
        value_look_up(view, "profiler"), baseline->event);
    if (!is_absent(baseline->samples))
        say(&prose, ", with %s in an execution", view_count(view, baseline->samples, "sample", "samples"));
    say(&prose, ".");
    if (analysis->headline_is_elapsed)
        say(&prose, " The time of a run is its wall-clock time.");
    else if (analysis->times_compare)
        say(&prose,
            baseline->time_is_summed ? " The %s of a run is summed over all its threads."
                                     : " The %s of a run is that of its busiest thread.",
            view->time.is_time ? "time" : "cost");
    static const char *const definitions[MEASURE_COUNT] = {
        [MEASURE_TIME] = "its share of all threads’ cost, times the profiled total",
        [MEASURE_WALL] =
            "its part of the elapsed time, each instant being shared among the threads that work then",
        [MEASURE_MAX] = "its cost on the thread that spent most in it",
        [MEASURE_COVERAGE] = "its share of all threads’ cost"};
    if (definitions[view->leading])
        say(&prose, " A function’s figure leaves out its callees, and is %s.", definitions[view->leading]);
    if (baseline->time_is_estimated)
        say(&prose, " Seconds are estimated from the counts.");
    say_noise(&prose);
    if (analysis->run_count > 1 && !analysis->study->settings.exact_names)
        say(&prose, " Functions are matched across runs by name and source position, and a compiler’s clones "
                    "count as the function that they came from.");
}

typedef void (*BlockVisit)(const Block *block, Medium medium, GPtrArray *found);

static void visit_blocks(const GPtrArray *blocks, Medium medium, BlockVisit visit, GPtrArray *found)
{
    for (guint i = 0; i < blocks->len; i++) {
        const Block *block = blocks->pdata[i];
        if (medium != MEDIUM_ANY && block->medium != MEDIUM_ANY && block->medium != medium)
            continue;
        visit(block, medium, found);
        for (guint at = 0; block->options && at < block->options->len; at++) {
            const Option *option = block->options->pdata[at];
            if (option->is_printed)
                visit_blocks(option->blocks, medium, visit, found);
        }
    }
}

/* What `visit` finds in the blocks so far that share the element's medium. */
static GPtrArray *search_document(const Filling *filling, BlockVisit visit)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < filling->document->sections->len; i++)
        visit_blocks(((const Section *)filling->document->sections->pdata[i])->blocks, filling->medium, visit,
                     found);
    return found;
}

static void find_columns(const Block *block, Medium medium, GPtrArray *found)
{
    for (guint i = 0; block->matrix && i < block->matrix->metric_count; i++) {
        const Metric *metric = &block->matrix->metrics[i];
        if (medium == MEDIUM_PAPER ? metric->is_printed : !metric->is_empty && !metric->is_data_only)
            g_ptr_array_add(found, (void *)&metric->column);
    }
    for (guint i = 0; block->table.columns && i < block->table.columns->len; i++)
        g_ptr_array_add(found, &g_array_index(block->table.columns, Column, i));
}

void fill_glossary(Filling *filling, const xmlNode *)
{
    g_autoptr(GPtrArray) columns = search_document(filling, find_columns);
    for (const ColumnSpec *spec = column_specs; spec->key; spec++) {
        for (guint i = 0; i < columns->len; i++) {
            const Column *column = columns->pdata[i];
            if (g_strcmp0(column->key, spec->key) != 0)
                continue;
            Prose prose = filling_prose(filling, BLOCK_BULLET);
            prose.style = SPAN_STRONG;
            say(&prose, "%s. ", column->heading);
            prose.style = 0;
            say(&prose, "%s", column->help);
            break;
        }
    }
}

static void add_pair(GPtrArray *found, const char *label, const char *name, bool is_code)
{
    if (!is_code || !name || strstr(label, name) || g_str_has_prefix(label, "[unknown"))
        return;
    g_ptr_array_add(found, (void *)label);
    g_ptr_array_add(found, (void *)name);
}

/* A label, and then its name. */
static void find_names(const Block *block, Medium, GPtrArray *found)
{
    const Matrix *matrix = block->matrix;
    const Chart *chart = block->chart && block->chart->kind != CHART_FLAME ? block->chart : nullptr;
    for (guint i = 0; matrix && i < matrix->shown_count; i++)
        add_pair(found, matrix->rows[i].label, matrix->rows[i].name, matrix->labels_are_code);
    for (guint i = 0; chart && i < chart->row_count; i++)
        add_pair(found, chart->rows[i].label, chart->rows[i].hover, chart->rows[i].is_code);
    for (guint i = 0; chart && i < chart->series_count; i++)
        add_pair(found, chart->series[i].label, chart->series[i].hover, chart->series[i].is_code);
}

void fill_names(Filling *filling, const xmlNode *element)
{
    g_autoptr(GPtrArray) pairs = search_document(filling, find_names);
    if (!pairs->len)
        return;
    Block *block = filling_add(filling, BLOCK_TABLE, nullptr);
    table_add_column(&block->table, (Column){.heading = "Shown as", .is_text = true, .is_code = true});
    table_add_column(&block->table, (Column){.heading = "Full name", .is_text = true, .is_code = true});
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < pairs->len; i += 2) {
        if (g_hash_table_add(listed, pairs->pdata[i])) {
            table_add_cell(&block->table, value_of_text(pairs->pdata[i]));
            table_add_cell(&block->table, value_of_text(pairs->pdata[i + 1]));
        }
    }
    filling_caption(filling, block, element, "The full names of the functions whose names were shortened.");
}

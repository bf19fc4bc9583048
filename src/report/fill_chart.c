/* <chart>: one chart, or a choice of one for each run. */
#include "report/charts/charts.h"
#include "report/filling.h"

/* A page offers up to this many runs, and paper shows all of up to the second. */
constexpr int USUAL_CHOICES = 16;
constexpr int PRINTED_CHANGES = 3;

/* nullptr where the input has nothing for it. */
static Block *add_chart(Filling *filling, const xmlNode *element, const ChartSpec *spec,
                        const ChartRequest *request, const char *id)
{
    Chart *chart = spec->make(request);
    if (!chart)
        return nullptr;
    chart->is_vertical = attribute_is(element, "vertical", "yes");
    Block *block = filling_add(filling, BLOCK_CHART, id);
    block->chart = chart;
    filling_caption(filling, block, element, chart->description);
    return block;
}

/* The run in focus, then the fastest and slowest, then others in their order. */
static GArray *choose_runs(View *view, const ChartSpec *spec, guint most)
{
    const Analysis *analysis = view->analysis;
    const Outcome *outcome = view_outcome(view);
    const guint first[] = {outcome->focus, outcome->slowest, outcome->fastest, analysis->baseline};
    g_autofree bool *is_chosen = g_new0(bool, analysis->run_count);
    is_chosen[analysis->baseline] = spec->scope == SHOWS_ONE_CHANGE;
    GArray *runs = g_array_new(false, false, sizeof(guint));
    guint first_count = analysis->run_count > most ? G_N_ELEMENTS(first) : 1;
    for (guint i = 0; i < first_count + analysis->run_count && runs->len < most; i++) {
        guint run = i < first_count ? first[i] : i - first_count;
        if (!is_chosen[run])
            g_array_append_val(runs, run);
        is_chosen[run] = true;
    }
    return runs;
}

static bool is_printed(View *view, const ChartSpec *spec, guint run)
{
    Analysis *analysis = view->analysis;
    const Outcome *outcome = view_outcome(view);
    if (spec->scope != SHOWS_ONE_CHANGE)
        return spec->level == LEVEL_THREAD && analysis->run_count == 2;
    return (analysis->run_count <= PRINTED_CHANGES + 1 || run == outcome->slowest) &&
           (!outcome->is_ranked || !runs_tie(analysis, analysis->baseline, run));
}

static Chart *chart_of_option(const Option *option)
{
    return ((const Block *)option->blocks->pdata[0])->chart;
}

/* On a scale of its own, a change of nothing would look as large as any. */
static void share_axis(const GPtrArray *options)
{
    double low = 0, high = 0;
    for (guint i = 0; i < options->len; i++) {
        const Chart *chart = chart_of_option(options->pdata[i]);
        for (guint row = 0; row < chart->row_count; row++) {
            low = fmin(low, chart->values[row]);
            high = fmax(high, chart->values[row]);
        }
    }
    for (guint i = 0; i < options->len; i++) {
        Chart *chart = chart_of_option(options->pdata[i]);
        chart->axis_low = fmin(chart->axis_low, low);
        chart->axis_high = fmax(chart->axis_high, high);
    }
}

static void add_choice(Filling *filling, const xmlNode *element, const ChartSpec *spec, ChartRequest *request,
                       const GArray *runs, const char *id)
{
    View *view = filling->view;
    Filling outer = *filling;
    Block *choice = blocks_add(outer.blocks, BLOCK_CHOICE);
    choice->medium = filling->medium;
    guint last_drawn = request->run;
    for (guint i = 0; i < runs->len; i++) {
        request->run = g_array_index(runs, guint, i);
        Option *option = block_add_option(filling->document, choice, view_run_label(view, request->run));
        option->is_printed = choice->options->len == 1 || is_printed(view, spec, request->run);
        filling->blocks = option->blocks;
        filling->is_numbered = outer.is_numbered && option->is_printed;
        Block *block = add_chart(filling, element, spec, request, nullptr);
        last_drawn = block ? request->run : last_drawn;
        if (!block)
            g_ptr_array_remove_index(choice->options, choice->options->len - 1);
        else if (option->is_printed && choice->options->len > 1 && !filling->is_numbered)
            g_array_set_size(block->text, 0); /* paper would repeat the first one's caption */
    }
    filling->blocks = outer.blocks;
    filling->is_numbered = outer.is_numbered;
    if (choice->options->len < 2) {
        bool has_one = choice->options->len == 1;
        g_ptr_array_remove(outer.blocks, choice);
        filling->figure_count = outer.figure_count;
        request->run = last_drawn;
        if (has_one)
            add_chart(filling, element, spec, request, id);
        return;
    }
    choice->id = g_hash_table_add(filling->ids, (void *)id) ? id : nullptr;
    Prose prose = {.view = view, .spans = choice->text};
    if (spec->scope == SHOWS_ONE_CHANGE) {
        say(&prose, "against %r", request->baseline);
        share_axis(choice->options);
    }
}

static void keep_runs(ChartRequest *request, const GArray *runs)
{
    g_autofree bool *is_kept = g_new0(bool, request->runs->len);
    for (guint i = 0; i < runs->len; i++)
        is_kept[g_array_index(runs, guint, i)] = true;
    for (guint run = request->runs->len; run-- > 0;) {
        if (!is_kept[run])
            g_array_remove_index(request->runs, run);
    }
}

void fill_chart(Filling *filling, const xmlNode *element)
{
    View *view = filling->view;
    const ChartSpec *spec = chart_choose(xml_attribute(element, "name"), nullptr);
    const char *metric = xml_attribute(element, "metric"), *id = view_printf(view, "chart-%s", spec->name);
    if (spec->scope == SHOWS_ALL_RUNS && !filling_has_level(filling, spec->level))
        return;
    /* Functions that have no match would make groups of one bar; the chart of regions tells it. */
    if (g_str_equal(spec->name, "functions") && view_outcome(view)->level == LEVEL_REGION)
        return;
    g_auto(ChartRequest) request = chart_request(view, spec);
    request.top = attribute_count(element, "top", -1);
    request.is_normalised = attribute_is(element, "normalised", "yes");
    request.column = metric ? column_find(metric) : request.column;

    int most = attribute_count(element, "runs", spec->scope == SHOWS_ALL_RUNS ? 0 : USUAL_CHOICES);
    g_autoptr(GArray) runs = choose_runs(view, spec, most ? (guint)most : G_MAXUINT);
    if (spec->scope == SHOWS_ALL_RUNS)
        keep_runs(&request, runs);
    if (spec->scope == SHOWS_ALL_RUNS || runs->len < 2)
        add_chart(filling, element, spec, &request, id);
    else
        add_choice(filling, element, spec, &request, runs, id);
}

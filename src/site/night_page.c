#include "site/night_page.h"

#include "report/charts/parts.h"
#include "report/outcome.h"
#include "site/pages.h"
#include "site/store.h"
#include "site/wording.h"

constexpr int MOST_CHARTS = 12;

/* One run on two nights, as a study that borrows all but its list of runs. */
typedef struct {
    const char *name;
    const Night *before;
    Run runs[2];
    Study study;
    Analysis *analysis;
    View *view;
} Pair;

struct NightPage {
    const Night *night, *previous;
    SiteStyle style;
    Study *study;
    GHashTable *earlier_studies; /* by Night */
    GPtrArray *pairs;
    Analysis *analysis;
    Document *document;
};

static void pair_free(void *data)
{
    Pair *pair = data;
    g_clear_pointer(&pair->view, view_unref);
    analysis_free(pair->analysis);
    g_ptr_array_unref(pair->study.runs);
    g_free(pair);
}

void night_page_free(NightPage *page)
{
    if (!page)
        return;
    document_free(page->document);
    analysis_free(page->analysis);
    g_ptr_array_unref(page->pairs);
    g_hash_table_unref(page->earlier_studies);
    study_free(page->study);
    g_free(page);
}

static const char *name_of(NightPage *page, const Night *night)
{
    g_autofree char *name = word_night(night);
    return study_string(page->study, name);
}

/* A night that cannot be compared, because it lacks tonight's metric, leaves the run without a pair. */
static bool add_pair(NightPage *page, const char *site, const Run *run, const Night *before, GError **error)
{
    Study *earlier = g_hash_table_lookup(page->earlier_studies, before);
    if (!earlier && !(earlier = store_load(site, before->key, nullptr, nullptr, error)))
        return false;
    if (!g_hash_table_contains(page->earlier_studies, before))
        g_hash_table_insert(page->earlier_studies, (Night *)before, earlier);
    guint32 position = study_find_run(earlier, run->name);
    if (position == NONE)
        return true;
    Pair *pair = g_new(Pair, 1);
    *pair = (Pair){run->name, before, {*study_run(earlier, position), *run}, .study = *page->study};
    pair->runs[0].name = name_of(page, before);
    pair->runs[1].name = name_of(page, page->night);
    if (pair->runs[0].name == pair->runs[1].name)
        pair->runs[0].name = "the entry before";
    /* Rows of one table are paired by their ids, which say nothing about another night's table. */
    for (guint repeat = 0; repeat < pair->runs[0].repeats->len; repeat++)
        run_repeat(&pair->runs[0], repeat)->table_key = nullptr;
    pair->study.settings.baseline = nullptr;
    pair->study.runs = g_ptr_array_new();
    g_ptr_array_add(pair->study.runs, &pair->runs[0]);
    g_ptr_array_add(pair->study.runs, &pair->runs[1]);
    pair->analysis = analysis_new(&pair->study, nullptr);
    if (pair->analysis)
        g_ptr_array_add(page->pairs, pair);
    else
        pair_free(pair);
    return true;
}

/* A stored night must open under any later template. */
static void adopt_paragraphs(Study *study, const Template *template)
{
    for (guint i = 0; i < study->paragraphs->len; i++) {
        Paragraph *paragraph = &g_array_index(study->paragraphs, Paragraph, i);
        const xmlNode *node = xmlDocGetRootElement(template->layout)->children;
        while (node &&
               !(xml_is(node, "section") && g_strcmp0(xml_attribute(node, "id"), paragraph->section) == 0))
            node = node->next;
        paragraph->section = node ? paragraph->section : nullptr;
    }
}

static const Change *change_of(const Pair *pair)
{
    return whole_change(pair->analysis, 0, 1);
}

static double size_of(const Pair *pair)
{
    return fmax(fabs(log(change_of(pair)->speedup)), 0);
}

static int compare_sizes(gconstpointer first, gconstpointer second)
{
    double a = size_of(*(const Pair *const *)first), b = size_of(*(const Pair *const *)second);
    return (a < b) - (a > b);
}

static void add_lead(NightPage *page, Section *section)
{
    const Pair *most = page->pairs->pdata[0];
    Document *document = page->document;
    const Change *change = change_of(most);
    Block *lead = blocks_add(section->blocks, BLOCK_LEAD);
    if (is_absent(change->speedup)) {
        block_add_text(document, lead, SPAN_STRONG, "The times do not compare with the night before.");
        return;
    }
    if (runs_tie(most->analysis, 0, 1))
        block_add_text(document, lead, SPAN_STRONG,
                       "No run as a whole has clearly changed since the night before.");
    else
        block_add_text(document, lead, SPAN_STRONG, "%s is %s than the night before.", most->name,
                       page_take(document, word_change((Move){change->before, change->after, false},
                                                       most->analysis->runs[1].time_unit)));
    const Comparison *functions = analysis_compare(most->analysis, LEVEL_FUNCTION, 0, 1);
    g_autoptr(GArray) effects =
        largest_effects(most->analysis, LEVEL_FUNCTION, functions->baseline, functions->run, 1);
    const Effect *effect = effects->len ? &g_array_index(effects, Effect, 0) : nullptr;
    if (effect && change_is_clear(&functions->changes[effect->item])) {
        const Change *moved = &functions->changes[effect->item];
        block_add_text(document, lead, 0, " The largest move in %s is ", most->name);
        block_add_text(document, lead, SPAN_CODE, "%s", view_label(most->view, LEVEL_FUNCTION, effect->item));
        block_add_text(
            document, lead, 0, ", which is %s.",
            page_take(document, word_change((Move){fmax(moved->before, 0), fmax(moved->after, 0), false},
                                            most->analysis->runs[1].time_unit)));
    }
    if (functions->noise == NOISE_UNKNOWN)
        block_add_text(document, lead, SPAN_MUTED,
                       " One night can be an outlier; the history shows what lasts.");
}

static void add_table(NightPage *page, Section *section)
{
    Document *document = page->document;
    Table *table = &blocks_add(section->blocks, BLOCK_TABLE)->table;
    table_add_column(table, (Column){.key = "run", .heading = "Run", .is_text = true});
    table_add_column(table, (Column){.key = "against", .heading = "Against", .is_text = true});
    table_add_column(table, (Column){.key = "before", .heading = "Then"});
    table_add_column(table, (Column){.key = "after", .heading = "This night"});
    table_add_column(table, column_of_change());
    for (guint i = 0; i < page->pairs->len; i++) {
        const Pair *pair = page->pairs->pdata[i];
        const Change *change = change_of(pair);
        table_add_cell(table, value_of_text(pair->name));
        table_add_cell(table, value_of_text(pair->runs[0].name));
        table_add_cell(table, value_of_amount(document, change->before, pair->analysis->runs[0].time_unit));
        table_add_cell(table, value_of_amount(document, change->after, pair->analysis->runs[1].time_unit));
        table_add_cell(table, value_of_change(is_absent(change->speedup) ? ABSENT : change->before,
                                              change->after, !runs_tie(pair->analysis, 0, 1)));
    }
}

static void add_charts(NightPage *page, Section *section)
{
    Block *choice = blocks_add(section->blocks, BLOCK_CHOICE);
    block_add_text(page->document, choice, 0, "against the night before");
    for (guint i = 0; i < MIN(page->pairs->len, MOST_CHARTS); i++) {
        const Pair *pair = page->pairs->pdata[i];
        const ChartSpec *spec = chart_choose("changes", nullptr);
        g_auto(ChartRequest) request = chart_request(pair->view, spec);
        request.run = 1;
        Option *option = block_add_option(page->document, choice, pair->name);
        option->is_printed = true;
        Chart *chart = spec->make(&request);
        Block *block = blocks_add(option->blocks, chart ? BLOCK_CHART : BLOCK_NOTE);
        block->chart = chart;
        block_add_text(page->document, block, 0, "%s", chart ? chart->description : "No function changed.");
    }
}

/* It goes before the report on the night's own runs, whose titles must then say what they compare. */
static void add_comparison(NightPage *page)
{
    GPtrArray *sections = page->document->sections;
    for (guint i = 0; i < sections->len; i++) {
        Section *own = sections->pdata[i];
        if (!i && own->hides_title)
            own->title = "The runs side by side";
        if (g_str_equal(own->title, "What changed"))
            own->title = "Between the runs";
        own->hides_title &= i > 0;
    }
    Section *section =
        document_add_section(page->document, "since-the-night-before", "Since the night before");
    section->hides_title = true;
    memmove(sections->pdata + 1, sections->pdata, (sections->len - 1) * sizeof *sections->pdata);
    sections->pdata[0] = section;
    for (guint i = 0; i < page->pairs->len; i++)
        ((Pair *)page->pairs->pdata[i])->view = view_new(((Pair *)page->pairs->pdata[i])->analysis);
    g_ptr_array_sort(page->pairs, compare_sizes);
    add_lead(page, section);
    add_table(page, section);
    add_charts(page, section);
}

static bool build_document(NightPage *page, const Template *template, GError **error)
{
    /* With one run, the whole report can be about the two nights. */
    const Pair *only = page->study->runs->len == 1 && page->pairs->len ? page->pairs->pdata[0] : nullptr;
    page->analysis = only ? nullptr : analysis_new(page->study, error);
    Analysis *analysis = only ? only->analysis : page->analysis;
    Document *document = page->document = analysis ? report_build(analysis, template, error) : nullptr;
    if (!document)
        return false;
    const char *title = page->style.title ? page->style.title : page->study->settings.title;
    document->title =
        document_printf(document, "%s: %s", title ? title : UNTITLED_SITE, name_of(page, page->night));
    if (only && document->subtitle)
        document->subtitle = document_printf(document, "%s · %s", only->name, document->subtitle);
    if (!only && page->pairs->len)
        add_comparison(page);
    return true;
}

NightPage *night_page_new(const char *site, const History *history, guint position, const guint *earlier,
                          const Template *template, SiteStyle style, GError **error)
{
    g_autoptr(NightPage) page = g_new(NightPage, 1);
    *page = (NightPage){.night = history_night(history, position),
                        .previous = position ? history_night(history, position - 1) : nullptr,
                        .style = style,
                        .earlier_studies =
                            g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)study_free),
                        .pairs = g_ptr_array_new_with_free_func(pair_free)};
    page->study = store_load(site, page->night->key, nullptr, nullptr, error);
    if (!page->study)
        return nullptr;
    adopt_paragraphs(page->study, template);
    for (guint run = 0; run < MIN(page->study->runs->len, page->night->runs->len); run++) {
        if (earlier[run] != NONE &&
            !add_pair(page, site, study_run(page->study, run), history_night(history, earlier[run]), error))
            return nullptr;
    }
    return build_document(page, template, error) ? g_steal_pointer(&page) : nullptr;
}

Document *night_page_document(const NightPage *page)
{
    return page->document;
}

void night_page_add_links(NightPage *page)
{
    g_autofree char *commit = night_commit_url(page->night, page->style);
    g_autofree char *path = page->previous ? night_path(page->previous, NIGHT_PAGE) : nullptr;
    page_add_link(page->document, "History", NIGHT_TO_TOP "index.html");
    if (path)
        page_add_link(page->document, "Previous", document_printf(page->document, NIGHT_TO_TOP "%s", path));
    if (commit)
        page_add_link(page->document, "Commit", commit);
    page_add_link(page->document, "PDF", NIGHT_PDF);
}

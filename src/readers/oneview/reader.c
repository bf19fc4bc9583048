/* MAQAO ONE View's "Compare Functions" page. Its flat table gives the functions and their figures. Its source
 * groups name no function, but repeat the figures, and so tell where the functions begin. */
#include "readers/reader.h"
#include "base/error.h"
#include "readers/oneview/rows.h"
#include "readers/typed_number.h"

#define GROUP_HEADING "ASM Fct ID"

constexpr int MOST_RUNS = 1000;
constexpr int NAME_COLUMNS = 2;

/* One function in one run. */
typedef struct {
    double values[MEASURE_COUNT];
} Figures;

/* Where the functions with certain figures begin. */
typedef struct {
    const char *group; /* its title; nullptr if several groups have these figures */
    guint in_groups, in_table;
} Place;

typedef struct {
    const char *path;
    GArray *rows;
    guint heading;       /* the flat table's first row */
    GArray *measures;    /* Measure, for each block of columns; MEASURE_COUNT for one that is unknown */
    GPtrArray *builders; /* by run */
    GHashTable *places;  /* by the bytes of Figures */
} Page;

#define page_row(page, at) (&g_array_index((page)->rows, PageRow, at))

/* The first whose words are in a heading gives its measure. */
static const struct {
    const char *words;
    Measure measure;
} headings[] = {
    {"exc", MEASURE_COUNT},
    {"deviation (t", MEASURE_DEV_TIME},
    {"deviation (wall", MEASURE_DEV_TIME},
    {"deviation", MEASURE_DEV_COVERAGE},
    {"max", MEASURE_MAX},
    {"min", MEASURE_COUNT},
    {"nb threads", MEASURE_THREADS},
    {"gflop", MEASURE_GFLOPS},
    {"coverage", MEASURE_COVERAGE},
    {"time", MEASURE_TIME},
};

static Measure measure_of(const char *heading)
{
    g_autofree char *lower = g_ascii_strdown(heading, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++) {
        if (strstr(lower, headings[i].words))
            return headings[i].measure;
    }
    return MEASURE_COUNT;
}

static Figures no_figures(void)
{
    Figures figures;
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        figures.values[measure] = ABSENT;
    return figures;
}

/* Threads are whole, so there "1,024" has a spreadsheet's mark for thousands. */
static bool read_figure(const char *text, Measure measure, Figures *figures)
{
    TypedNumber number;
    if (measure == MEASURE_COUNT)
        return true;
    if (!typed_number_read(text, &number) || number.value < 0 || number.value > 1e30)
        return false;
    bool is_grouped = number.is_ambiguous && measure == MEASURE_THREADS;
    figures->values[measure] = is_grouped ? typed_number_as_thousands(&number) : number.value;
    return true;
}

static Place *find_place(const Page *page, const Figures *figures)
{
    g_autoptr(GBytes) key = g_bytes_new_static(figures, sizeof *figures);
    return g_hash_table_lookup(page->places, key);
}

static void add_group_member(Page *page, const Figures *figures, const char *group)
{
    Place *place = find_place(page, figures);
    if (!place) {
        place = g_new0(Place, 1);
        place->group = group;
        g_hash_table_insert(page->places, g_bytes_new(figures, sizeof *figures), place);
    }
    place->group = place->group == group ? group : nullptr;
    place->in_groups++;
}

/* Copying collapses the blank cells of a run without a member, so a member's run cannot be trusted. */
static void read_group_row(Page *page, const PageRow *row, const PageRow *heading, const char *group)
{
    guint block = 1;
    while (block < heading->width && *heading->cells[block] &&
           !g_str_equal(heading->cells[block], GROUP_HEADING))
        block++;
    for (guint at = 0; at + block <= row->width; at++) {
        double id = 0;
        if (!number_parse(row->cells[at], &id))
            continue;
        Figures figures = no_figures();
        for (guint column = 1; column < block; column++)
            read_figure(row->cells[++at], measure_of(heading->cells[column]), &figures);
        add_group_member(page, &figures, group);
    }
}

static void read_groups(Page *page)
{
    const char *group = nullptr;
    const PageRow *heading = nullptr;
    for (guint at = 0; at < page->heading; at++) {
        const PageRow *row = page_row(page, at);
        const char *first = row->cells[0];
        if (g_str_has_prefix(first, "▶") || g_str_has_prefix(first, "▼"))
            group = first + strlen("▶");
        else if (g_str_equal(first, GROUP_HEADING))
            heading = row;
        else if (group && heading)
            read_group_row(page, row, heading, group);
    }
}

/* A group's title reads "Collapse.hpp: 129 - 390.61 %". */
static void locate(const Page *page, Builder *builder, guint32 function, const Figures *figures)
{
    const Place *place = find_place(page, figures);
    const char *colon =
        place && place->group && place->in_groups == place->in_table ? strrchr(place->group, ':') : nullptr;
    guint64 line = colon ? g_ascii_strtoull(colon + 1, nullptr, 10) : 0;
    if (!line || line > G_MAXINT32)
        return;
    g_autofree char *file = g_strndup(place->group, (size_t)(colon - place->group));
    builder_locate(builder, function, typed_text_trim(file), (guint32)line);
}

static bool begins_with_name(const PageRow *row)
{
    return row->width > NAME_COLUMNS && g_ascii_strcasecmp(row->cells[0], "Name") == 0 &&
           g_ascii_strcasecmp(row->cells[1], "Module") == 0;
}

/* The cells of a heading row that are not blank, without Name and Module. */
static GPtrArray *list_headings(const PageRow *row)
{
    GPtrArray *cells = g_ptr_array_new();
    for (guint i = begins_with_name(row) ? NAME_COLUMNS : 0; i < row->width; i++) {
        if (*row->cells[i])
            g_ptr_array_add(cells, row->cells[i]);
    }
    return cells;
}

static void read_measures(Page *page)
{
    g_autoptr(GPtrArray) cells = list_headings(page_row(page, page->heading));
    guint seen = 0;
    for (guint i = 0; i < cells->len; i++) {
        if (i && g_str_equal(cells->pdata[i], cells->pdata[i - 1]))
            continue;
        Measure measure = measure_of(cells->pdata[i]);
        measure = seen & 1U << measure ? MEASURE_COUNT : measure;
        seen |= 1U << measure;
        g_array_append_val(page->measures, measure);
    }
}

static void begin_run(Page *page, Load *load, const GPtrArray *names, guint run, const char *table_key)
{
    guint namesakes = 0;
    for (guint i = 0; i < run; i++)
        namesakes += g_str_equal(names->pdata[i], names->pdata[run]);
    /* Equal names would make repeats of different runs. */
    g_autofree char *name = namesakes ? g_strdup_printf("%s (%u)", (char *)names->pdata[run], namesakes + 1)
                                      : g_strdup(names->pdata[run]);
    Builder *builder = load_begin_profile(load);
    Profile *profile = builder_profile(builder);
    profile->run_name = builder_text(builder, name);
    profile->table_key = builder_text(builder, table_key);
    profile->execution_key = profile->table_key;
    profile->default_event = builder_event(builder, (EventKind){.name = "time", .unit = "s"});
    g_ptr_array_add(page->builders, builder);
}

/* The second heading row has the runs' names once for each measure. The first one's colspan is unreliable. */
static bool read_runs(Page *page, Load *load, const char *table_key, GError **error)
{
    const PageRow *row = page_row(page, MIN(page->heading + 1, page->rows->len - 1));
    g_autoptr(GPtrArray) names = list_headings(row);
    guint blocks = page->measures->len, count = blocks ? names->len / blocks : 0;
    bool fits = page->heading + 1 < page->rows->len && count && count * blocks == names->len;
    for (guint i = count; fits && i < names->len; i++)
        fits = g_str_equal(names->pdata[i], names->pdata[i - count]);
    if (!fits)
        return fail_at_line(
            error, page->path, row->line,
            "this row should name the runs once under each of the %u headings; copy the table "
            "with both of its heading rows",
            blocks);
    if (count > MOST_RUNS)
        return fail_at_line(error, page->path, row->line, "there are over %d runs, which is the limit",
                            MOST_RUNS);
    for (guint run = 0; run < count; run++)
        begin_run(page, load, names, run, table_key);
    return true;
}

static bool read_cells(const Page *page, const PageRow *row, guint run, Figures *figures, GError **error)
{
    *figures = no_figures();
    for (guint block = 0; block < page->measures->len; block++) {
        const char *text = row->cells[NAME_COLUMNS + block * page->builders->len + run];
        if (!read_figure(text, g_array_index(page->measures, Measure, block), figures))
            return fail_at_line(error, page->path, row->line, "'%.60s' is not a figure; copy the table again",
                                text);
    }
    return true;
}

/* Old pages write 0 threads, in place of NA, for a function that a run does not have. */
static bool is_in_run(const Figures *figures)
{
    const double *values = figures->values;
    return !(is_absent(values[MEASURE_COVERAGE]) && is_absent(values[MEASURE_TIME])) &&
           values[MEASURE_THREADS] != 0;
}

static void add_function(const Page *page, const PageRow *row, guint number, guint run,
                         const Figures *figures)
{
    Builder *builder = page->builders->pdata[run];
    guint32 module = builder_module(builder, row->cells[1]);
    profile_module(builder_profile(builder), module)->is_main = g_str_equal(row->cells[1], "binary");
    char id[16];
    g_snprintf(id, sizeof id, "%u", number);
    guint32 function = builder_function(builder, module, row->cells[0], id);
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        builder_store(builder, 0, function, measure, figures->values[measure]);
    locate(page, builder, function, figures);
}

static guint filled_width(const PageRow *row)
{
    guint width = row->width;
    while (width && !*row->cells[width - 1])
        width--;
    return width;
}

/* The table ends at the first line of plain text after its last whole row. */
static guint find_end(const Page *page, guint first, guint width)
{
    guint end = page->rows->len;
    while (end > first && page_row(page, end - 1)->width < width)
        end--;
    while (end < page->rows->len && filled_width(page_row(page, end)) > 1)
        end++;
    return end;
}

/* Checks the rows and counts their figures, or else adds them. */
static bool read_functions(Page *page, bool adds, GError **error)
{
    guint first = page->heading + 2;
    guint width = NAME_COLUMNS + page->measures->len * page->builders->len;
    for (guint at = first, end = find_end(page, first, width); at < end; at++) {
        const PageRow *row = page_row(page, at);
        if (row->width < width || filled_width(row) > width)
            return fail_at_line(error, page->path, row->line,
                                "the row has %u cells where the headings give %u; copy the whole table again",
                                row->width, width);
        if (!g_utf8_validate(row->cells[0], -1, nullptr) && !g_str_has_suffix(row->cells[0], "..."))
            return fail_at_line(error, page->path, row->line,
                                "the text is not UTF-8; save the file as UTF-8");
        for (guint run = 0; run < page->builders->len; run++) {
            Figures figures;
            if (!read_cells(page, row, run, &figures, error))
                return false;
            if (!is_in_run(&figures))
                continue;
            Place *place = adds ? nullptr : find_place(page, &figures);
            if (place)
                place->in_table++;
            if (adds)
                add_function(page, row, at - first + 1, run, &figures);
        }
    }
    return true;
}

static void note_missing_rows(void *builder, void *)
{
    const CellList *coverage = &profile_event(builder_profile(builder), 0)->stored[MEASURE_COVERAGE];
    if (coverage->count && cells_total(coverage) < 97)
        builder_add_notice(builder,
                           "The table's rows hold only %.0f %% of the run, so some were filtered out or "
                           "not copied.",
                           cells_total(coverage));
}

static bool load_page(Load *load, Input *input, GError **error)
{
    g_autoptr(GArray) rows = oneview_read_rows(input, error);
    if (!rows)
        return false;
    g_autoptr(GArray) measures = g_array_new(false, false, sizeof(Measure));
    g_autoptr(GPtrArray) builders = g_ptr_array_new();
    g_autoptr(GHashTable) places =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    Page page = {input_path(input), rows, 0, measures, builders, places};
    while (page.heading < rows->len && !begins_with_name(page_row(&page, page.heading)))
        page.heading++;
    if (page.heading == rows->len)
        return fail_at_line(
            error, page.path, 0,
            "this ONE View page holds no function table, and source groups name no functions; "
            "open \"Old Layout\" on the Compare Functions page and copy that, or give the "
            "experiment folders");
    size_t size = 0;
    const char *text = input_peek(input, 0, &size);
    g_autofree char *table_key = g_strdup_printf("%08x-%zx", hash_bytes(0, text, size), size);
    read_measures(&page);
    read_groups(&page);
    if (!read_runs(&page, load, table_key, error) || !read_functions(&page, false, error) ||
        !read_functions(&page, true, error))
        return false;
    g_ptr_array_foreach(builders, note_missing_rows, nullptr);
    return true;
}

static bool probe_page(const char *head, size_t)
{
    static const char *const signs[] = {"OV - Compare Functions", "MAQAO_theme.css",
                                        "compared_functions_table", GROUP_HEADING};
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (strstr(head, signs[i]))
            return true;
    }
    return strcasestr(head, "module") &&
           g_regex_match_simple(
               "^[ |\u00a0]*Name[ \u00a0]*[\t|][ \u00a0]*Module[ \u00a0]*[\t|].*(Coverage|Time)", head,
               G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

const Reader oneview_reader = {.name = "ONE View table", .probe_file = probe_page, .load_file = load_page};

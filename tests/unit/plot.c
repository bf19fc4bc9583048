/* The geometry of charts: nothing overlaps or is clipped, and shapes have the sizes of their values. */
#include "doc/plot/plot.h"
#include "base/data_folder.h"
#include "base/number.h"
#include "doc/colour.h"
#include "render/figure.h"

#include <string.h>

#define COLUMN (3.33 * 72)
#define PAGE (7.0 * 72)

static const char *const functions[] = {
    "Particles3D::mover_PC_AoS",
    "Particles3Dcomm::send_pcl_to_appropriate_buffer",
    "memcpy",
    "RAJA::policy::omp::forall_impl<RAJA::TypedRangeSegment<long, long>, LTimesSdom::operator()<Layout_DGZ>>",
    "Δt_積分 <b>&",
    "all other functions",
};
static const char *const builds[] = {"nvhpc_25.1_sve2_128_fast", "gcc", "llvm_20.1.1_neon"};

static Theme *default_theme(void)
{
    g_autofree char *folder = data_folder_path("templates/default");
    Theme *theme = theme_load(folder, nullptr);
    g_assert_nonnull(theme);
    return theme;
}

static const char *numbered(Chart *chart, const char *name, guint number)
{
    g_autofree char *text = g_strdup_printf("%s%u", name, number);
    return chart_text(chart, text);
}

static const char *run_name(Chart *chart, guint run)
{
    return run < G_N_ELEMENTS(builds) ? builds[run] : numbered(chart, "build_O", run);
}

static void name_sample(Chart *chart)
{
    bool series_are_runs = chart->kind == CHART_GROUPED;
    for (guint i = 0; i < chart->series_count; i++)
        chart->series[i] =
            (ChartSeries){.label = series_are_runs ? run_name(chart, i) : functions[i],
                          .paint = {series_are_runs ? INK_SERIES : INK_APPLICATION + i / 3 * (i - 2), i},
                          .is_code = !series_are_runs && i < 5};
    for (guint i = 0; i < chart->row_count; i++) {
        ChartRow *row = &chart->rows[i];
        row->is_code = series_are_runs || chart->kind == CHART_DIVERGING || chart->kind == CHART_FLAME;
        row->label = row->is_code ? functions[i % G_N_ELEMENTS(functions)] : run_name(chart, i);
        if (chart->kind == CHART_THREADS)
            row->label = numbered(chart, "", i);
        if (i % 7 == 2 && (chart->kind == CHART_DIVERGING || chart->kind == CHART_LINES))
            row->note = chart->kind == CHART_LINES ? "compiler changed" : "(new)";
        row->is_strong = i == 1;
        row->x = i + 1;
        row->parent = i == 0 ? G_MAXUINT32 : (i - 1) / 2;
    }
}

static Chart *sample(ChartKind kind, guint runs)
{
    static const guint series_counts[] = {[CHART_STACKED] = 6,
                                          [CHART_DIVERGING] = 1,
                                          [CHART_LINES] = 3,
                                          [CHART_THREADS] = 3,
                                          [CHART_FLAME] = 2};
    Chart *chart =
        kind == CHART_GROUPED ? chart_new(kind, 6, runs) : chart_new(kind, runs, series_counts[kind]);
    chart->value_axis = "Profiled time (s)";
    chart->row_axis = "Threads";
    chart->unit = "s";
    name_sample(chart);
    for (guint i = 0; i < chart->row_count * chart->series_count; i++) {
        guint row = i / chart->series_count, series = i % chart->series_count;
        double size = 40 / pow(1.7, kind == CHART_GROUPED ? row : series) * (1 + 0.3 * sin(i * 7.0));
        chart->values[i] = kind == CHART_DIVERGING ? -16 * cos(i * 2.0) / (i + 1)
                           : kind == CHART_FLAME   ? size / (row + 1) * (series + 1)
                           : i % 17 == 9           ? ABSENT
                                                   : size;
        chart->margins[i] = runs == 3 ? fabs(chart->values[i]) / 12 : ABSENT;
    }
    for (int side = 0; side < 2 && (kind == CHART_STACKED || kind == CHART_DIVERGING); side++) {
        const char **cells = chart_add_side(chart, side ? "Speedup" : "Elapsed time (s)");
        for (guint row = 0; row < runs; row++)
            cells[row] = !side ? "1,067.5" : row ? "1.32×" : "baseline";
    }
    return chart;
}

static Box shrunk(Box box)
{
    return (Box){box.x + 0.01, box.y + 0.01, box.width - 0.02, box.height - 0.02};
}

static bool boxes_overlap(Box a, Box b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static void check_mark(const Drawing *drawing, const Mark *mark)
{
    Box box = shrunk(mark->box);
    if (!mark->points && !(box.x >= 0 && box.y >= 0 && box.x + box.width <= drawing->width &&
                           box.y + box.height <= drawing->height))
        g_error("'%s' at %g, %g is clipped", mark->text ? mark->text : "a shape", box.x, box.y);
    if (mark->kind != MARK_TEXT)
        return;
    g_assert_cmpfloat(mark->style.size, >=, 7);
    g_assert_true(g_utf8_validate(mark->text, -1, nullptr));
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *other = drawing->marks->pdata[i];
        bool is_data = other->kind == MARK_BOX || other->kind == MARK_AREA || other->kind == MARK_SYMBOL;
        if (other == mark || !boxes_overlap(box, other->box) || !(is_data || other->kind == MARK_TEXT))
            continue;
        if (!is_data || !mark->is_on_fill)
            g_error("'%s' covers '%s'", mark->text, is_data ? "data" : other->text);
        g_assert_cmpfloat(colour_contrast(mark->colour.light, other->colour.light), >=, 4.5);
        g_assert_cmpfloat(colour_contrast(mark->colour.dark, other->colour.dark), >=, 4.5);
    }
}

static void check_layout(const Chart *chart, Theme *theme, PlotOptions options)
{
    g_test_message("kind %d, %u by %u, width %g, height %g, vertical %d, print %d", chart->kind,
                   chart->row_count, chart->series_count, options.width, options.height, chart->is_vertical,
                   options.for_print);
    g_autoptr(Drawing) drawing = plot_chart(chart, theme, options, nullptr);
    g_assert_cmpuint(drawing->marks->len, >, 0);
    for (guint i = 0; i < drawing->marks->len; i++)
        check_mark(drawing, drawing->marks->pdata[i]);
}

static void test_nothing_overlaps(void)
{
    static const guint run_counts[] = {1, 3, 11, 50};
    static const PlotOptions sizes[] = {
        {.width = COLUMN, .font_size = 7.5},
        {.width = PAGE, .font_size = 8},
        {.width = COLUMN, .font_size = 7, .for_print = true},
        {.width = COLUMN, .font_size = 7.5, .height = 150},
        {.width = 140, .font_size = 7.5},
        {.width = 328, .font_size = 12, .for_screen = true},
        {.width = 1040, .font_size = 13, .for_screen = true},
    };
    g_autoptr(Theme) theme = default_theme();
    for (ChartKind kind = CHART_STACKED; kind <= CHART_FLAME; kind++) {
        for (size_t i = 0; i < G_N_ELEMENTS(run_counts); i++) {
            g_autoptr(Chart) chart = sample(kind, run_counts[i]);
            for (size_t j = 0; j < 2 * G_N_ELEMENTS(sizes); j++) {
                chart->is_vertical = j % 2;
                check_layout(chart, theme, sizes[j / 2]);
            }
        }
    }
}

static void test_extreme_values(void)
{
    static const double factors[] = {0, 1e-9, 1e13, ABSENT, INFINITY};
    g_autoptr(Theme) theme = default_theme();
    for (ChartKind kind = CHART_STACKED; kind <= CHART_FLAME; kind++) {
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(factors); i++) {
            g_autoptr(Chart) chart = sample(kind, 11);
            chart->is_vertical = i % 2;
            for (guint j = 0; j < chart->row_count * chart->series_count; j++)
                chart->values[j] *= factors[i / 2];
            check_layout(chart, theme, (PlotOptions){.width = COLUMN, .font_size = 7.5});
        }
    }
}

static const Mark *nth_mark(const Drawing *drawing, MarkKind kind, guint index)
{
    for (guint i = 0; i < drawing->marks->len; i++) {
        const Mark *mark = drawing->marks->pdata[i];
        if (mark->kind == kind && index-- == 0)
            return mark;
    }
    return nullptr;
}

static bool has_text(const Drawing *drawing, const char *text)
{
    const Mark *mark;
    for (guint i = 0; (mark = nth_mark(drawing, MARK_TEXT, i)); i++) {
        if (g_str_equal(mark->text, text))
            return true;
    }
    return false;
}

static void test_bars_have_their_values(void)
{
    g_autoptr(Theme) theme = default_theme();
    g_autoptr(Chart) chart = chart_new(CHART_DIVERGING, 3, 1);
    memcpy(chart->values, (const double[]){-16, 4, 0.004}, 3 * sizeof(double));
    chart->unit = "s";
    g_autoptr(Drawing) drawing =
        plot_chart(chart, theme, (PlotOptions){.width = PAGE, .font_size = 8}, nullptr);
    const Mark *faster = nth_mark(drawing, MARK_BOX, 0), *slower = nth_mark(drawing, MARK_BOX, 1);
    g_assert_cmpfloat(fabs(faster->box.width - 4 * slower->box.width), <, 1e-6);
    g_assert_cmpfloat(fabs(faster->box.x + faster->box.width - slower->box.x), <, 1e-6);
    g_assert_cmphex(faster->colour.light, ==, theme_colour(theme, (Paint){INK_FASTER, 0}, false));
    g_assert_true(has_text(drawing, "−16.00 s") && has_text(drawing, "+4.00 s") &&
                  has_text(drawing, "+0.004 s"));
}

static void test_one_slow_thread_shows(void)
{
    g_autoptr(Theme) theme = default_theme();
    g_autoptr(Chart) chart = sample(CHART_THREADS, 40000);
    for (guint i = 0; i < 3 * chart->row_count; i++)
        chart->values[i] = i == 3 * 31337 ? 10 : 1;
    PlotOptions options = {.width = COLUMN, .font_size = 7.5};
    check_layout(chart, theme, options);
    g_autoptr(Drawing) drawing = plot_chart(chart, theme, options, nullptr);
    g_assert_cmpuint(drawing->marks->len, <, 100);
    /* The legend's line comes first, then the least and the most. */
    const GArray *most = nth_mark(drawing, MARK_LINE, 2)->points;
    Box area = nth_mark(drawing, MARK_AREA, 0)->box;
    g_assert_cmpuint(most->len, ==, 6);
    Point peak = g_array_index(most, Point, 2);
    g_assert_cmpfloat(fabs((peak.x - area.x) / area.width - 31337.0 / 40000), <, 0.01);
    g_assert_cmpfloat(peak.y, <, area.y + 0.35 * area.height);
}

static void test_split_keeps_every_row(void)
{
    g_autoptr(Theme) theme = default_theme();
    g_autoptr(Chart) chart = sample(CHART_STACKED, 50);
    PlotOptions options = {.width = PAGE, .font_size = 8, .room = 300};
    guint parts = 0;
    for (; options.first_row < chart->row_count; parts++) {
        g_autoptr(Drawing) drawing = plot_chart(chart, theme, options, nullptr);
        g_assert_cmpfloat(drawing->height, <=, options.room);
        g_assert_true(has_text(drawing, chart->value_axis));
        for (; options.first_row < drawing->end_row; options.first_row++)
            g_assert_true(has_text(drawing, chart->rows[options.first_row].label));
    }
    g_assert_cmpuint(parts, >, 1);
}

static void test_eleven_fills_differ(void)
{
    g_autoptr(Theme) theme = default_theme();
    g_autoptr(Chart) chart = sample(CHART_GROUPED, 11);
    g_autoptr(Drawing) drawing =
        plot_chart(chart, theme, (PlotOptions){.width = PAGE, .font_size = 8, .for_print = true}, nullptr);
    for (guint i = 0; i < 11; i++) {
        const Mark *key = nth_mark(drawing, MARK_BOX, i);
        g_assert_cmphex(key->colour.light % 0x010101, ==, 0);
        for (guint j = 0; j < i; j++) {
            const Mark *other = nth_mark(drawing, MARK_BOX, j);
            g_assert_true(key->hatch != other->hatch ||
                          colour_contrast(key->colour.light, other->colour.light) > 2);
        }
    }
}

static void expect_refusal(const Chart *chart, Theme *theme, FigureOptions options, const char *advice)
{
    g_autoptr(GError) error = nullptr;
    g_assert_null(render_figure(chart, theme, options, &error));
    g_assert_nonnull(strstr(error->message, advice));
}

static void test_refusals(void)
{
    g_autoptr(Theme) theme = default_theme();
    g_autoptr(Chart) chart = sample(CHART_STACKED, 50);
    expect_refusal(chart, theme, (FigureOptions){.width = 72}, "give it at least 135pt");
    expect_refusal(chart, theme, (FigureOptions){.width = PAGE, .height = 100}, "needs a height of");
    expect_refusal(chart, theme, (FigureOptions){.width = 1e6}, "at most 48in");
    chart->is_vertical = true;
    expect_refusal(chart, theme, (FigureOptions){.width = COLUMN}, "use horizontal bars");
}

static void test_inline_names_stay_text(void)
{
    g_autoptr(Theme) theme = default_theme();
    g_autoptr(Chart) chart = sample(CHART_GROUPED, 3);
    chart->description = "\"><script>";
    chart->rows[0].hover = "cut \xe7\xa9";
    g_autoptr(GString) html = g_string_new(nullptr);
    render_inline_chart(html, chart, theme, 1000);
    g_assert_true(g_utf8_validate(html->str, -1, nullptr));
    g_assert_nonnull(strstr(html->str, ">Δt_積分 &lt;b&gt;&amp;</text>"));
    g_assert_nonnull(strstr(html->str, "aria-label=\"&quot;&gt;&lt;script&gt;\""));
    g_assert_nonnull(strstr(html->str, "<title>nvhpc_25.1_sve2_128_fast: 40.00 ± 3.33 s</title>"));
    g_assert_null(strstr(html->str, " id="));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/plot/nothing-overlaps", test_nothing_overlaps);
    g_test_add_func("/plot/extreme-values", test_extreme_values);
    g_test_add_func("/plot/bars-have-their-values", test_bars_have_their_values);
    g_test_add_func("/plot/one-slow-thread-shows", test_one_slow_thread_shows);
    g_test_add_func("/plot/split-keeps-every-row", test_split_keeps_every_row);
    g_test_add_func("/plot/eleven-fills-differ", test_eleven_fills_differ);
    g_test_add_func("/plot/refusals", test_refusals);
    g_test_add_func("/plot/inline-names-stay-text", test_inline_names_stay_text);
    return g_test_run();
}

#include "render/figure.h"
#include "base/error.h"
#include "cli/outputs.h"
#include "report/charts/charts.h"
#include "report/report.h"

#include <string.h>

static const struct {
    const char *name, *width;
} presets[] = {
    {"acm", "3.33in"}, {"acm-full", "7in"}, {"ieee", "3.5in"}, {"ieee-full", "7.16in"}, {"lncs", "122mm"},
};

/* What the command line chooses. */
typedef struct {
    char *chart, *output, *width, *height;
    char **names, **runs, **items;
    gboolean normalised, vertical, for_print; /* GOption writes ints */
} Choices;

static void choices_clear(Choices *choices)
{
    g_free(choices->chart);
    g_free(choices->output);
    g_free(choices->width);
    g_free(choices->height);
    g_strfreev(choices->names);
    g_strfreev(choices->runs);
    g_strfreev(choices->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Choices, choices_clear)

static char *more_help(void)
{
    GString *text = g_string_new("Charts:\n");
    for (const ChartSpec *spec = chart_specs; spec->name; spec++)
        g_string_append_printf(text, "  %-12s%s\n", spec->name, spec->summary);
    g_string_append(text, "\nWidths: a length in in, cm, mm or pt, or");
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++)
        g_string_append_printf(text, "\n  %-12s%s", presets[i].name, presets[i].width);
    g_string_append(text, "\n\nWithout --chart, the manifest's <figure> elements are written.");
    return g_string_free(text, false);
}

static bool parse_choices(Invocation *invocation, Choices *choices, GError **error)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME, list = G_OPTION_ARG_FILENAME_ARRAY,
                     flag = G_OPTION_ARG_NONE;
    const GOptionEntry entries[] = {
        {"chart", 0, 0, text, &choices->chart, "The chart to draw; see below", "NAME"},
        {"name", 0, 0, list, &choices->names, "Write only this figure of the manifest", "NAME"},
        {"output", 'o', 0, text, &choices->output, "The file: .pdf, .svg or .png", "FILE"},
        {"width", 0, 0, text, &choices->width, "The exact width (default: acm); see below", "WIDTH"},
        {"height", 0, 0, text, &choices->height, "The exact height (default: what the chart needs)",
         "LENGTH"},
        {"run", 0, 0, list, &choices->runs, "Show this run; repeat it for more, in order", "NAME[=LABEL]"},
        {"function", 0, 0, list, &choices->items, "The same for a function, module, region or category",
         "GLOB[=LABEL]"},
        {"normalised", 0, 0, flag, &choices->normalised, "Relative to the baseline", nullptr},
        {"normalized", 0, G_OPTION_FLAG_HIDDEN, flag, &choices->normalised, nullptr, nullptr},
        {"vertical", 0, 0, flag, &choices->vertical, "Upright bars", nullptr},
        {"print", 0, 0, flag, &choices->for_print, "Greys and hatching, for print", nullptr},
        {}};
    g_autofree char *help = more_help();
    if (!cli_parse(invocation, OPTIONS_ALL, entries, help, error))
        return false;
    if (choices->chart && choices->names)
        return fail(error, "--chart draws a new figure and --name one of the manifest's; give one of them");
    return !choices->chart || chart_choose(choices->chart, error);
}

static bool choose_options(const FigureSpec *figure, FigureOptions *options, GError **error)
{
    static const char *const suffixes[] = {
        [FIGURE_PDF] = ".pdf", [FIGURE_SVG] = ".svg", [FIGURE_PNG] = ".png", nullptr};
    if (!figure->output)
        return fail(error, "the figure has no file; give -o FILE.pdf%s",
                    figure->origin ? ", or an output attribute" : "");
    const char *suffix = strrchr(figure->output, '.');
    int format = cli_choose("the output's ending", suffix ? suffix : figure->output, suffixes, error);
    if (format < 0)
        return false;
    *options = (FigureOptions){.format = format, .for_print = figure->for_print};

    const char *width = figure->width ? figure->width : presets[0].name,
               *names[G_N_ELEMENTS(presets) + 1] = {};
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
        names[i] = presets[i].name;
        width = g_ascii_strcasecmp(width, names[i]) == 0 ? presets[i].width : width;
    }
    if (!length_parse(width, &options->width)) {
        g_autofree char *advice = describe_choices(width, names);
        return fail(error, "the width '%s' is neither a length in in, cm, mm or pt nor a preset; %s", width,
                    advice);
    }
    return !figure->height || length_parse(figure->height, &options->height) ||
           fail(error, "the height '%s' is no length; give one in in, cm, mm or pt, such as 2in",
                figure->height);
}

static GBytes *draw(const Study *study, const FigureSpec *figure, Analysis *analysis, Theme *theme,
                    GError **error)
{
    FigureOptions options = {};
    if (!choose_options(figure, &options, error))
        return nullptr;
    /* A metric that is no column is an event, which needs an analysis of its own. */
    FigureSpec shown = *figure;
    Study of_event = *study;
    g_autoptr(Analysis) own = nullptr;
    if (figure->metric && !column_find(figure->metric)) {
        of_event.settings.metric = g_steal_pointer(&shown.metric);
        analysis = own = analysis_new(&of_event, error);
    }
    g_autoptr(View) view = analysis ? view_new(analysis) : nullptr;
    g_autoptr(Chart) chart = view ? chart_of_figure(view, &shown, error) : nullptr;
    return chart ? render_figure(chart, theme, options, error) : nullptr;
}

/* An equals sign begins a label, unless it is part of a run's name or of an operator's. */
static void replace_picks(Study *study, GArray *picks, char **arguments)
{
    if (arguments)
        g_array_set_size(picks, 0);
    for (char **argument = arguments; argument && *argument; argument++) {
        const char *sign = study_find_run(study, *argument) == NONE ? strrchr(*argument, '=') : nullptr;
        sign = sign && sign[1] && !strchr("(*", sign[1]) ? sign : nullptr;
        g_autofree char *name = sign ? g_strndup(*argument, (size_t)(sign - *argument)) : g_strdup(*argument);
        Pick pick = {study_string(study, name), sign ? study_text(study, sign + 1) : nullptr};
        g_array_append_val(picks, pick);
    }
}

/* The command line wins over the manifest. */
static void apply_choices(const Invocation *invocation, const Choices *choices, FigureSpec *figure)
{
    figure->output = choices->output ? choices->output : figure->output;
    figure->width = choices->width ? choices->width : figure->width;
    figure->height = choices->height ? choices->height : figure->height;
    figure->top = invocation->settings.top >= 0 ? invocation->settings.top : figure->top;
    if (invocation->metric && column_find(invocation->metric))
        figure->metric = invocation->metric;
    figure->normalised |= choices->normalised;
    figure->vertical |= choices->vertical;
    figure->for_print |= choices->for_print;
    replace_picks(invocation->study, figure->runs, choices->runs);
    replace_picks(invocation->study, figure->items, choices->items);
}

/* FigureSpec: the command line's own, those that it names, or all of the manifest's. */
static GPtrArray *choose_figures(Study *study, const Choices *choices, GError **error)
{
    g_autoptr(GPtrArray) figures = g_ptr_array_new();
    if (choices->chart) {
        FigureSpec *figure = study_add_figure(study);
        figure->chart = choices->chart;
        g_ptr_array_add(figures, figure);
        return g_steal_pointer(&figures);
    }
    g_autofree const char **names = g_new0(const char *, study->figures->len + 1);
    for (guint i = 0; i < study->figures->len; i++) {
        FigureSpec *figure = &g_array_index(study->figures, FigureSpec, i);
        names[i] = figure->name;
        if (!choices->names || g_strv_contains((const char *const *)choices->names, figure->name))
            g_ptr_array_add(figures, figure);
    }
    for (char **name = choices->names; name && *name && *names; name++) {
        if (!g_strv_contains(names, *name)) {
            g_autofree char *advice = describe_choices(*name, names);
            fail(error, "the manifest has no figure '%s'; %s", *name, advice);
            return nullptr;
        }
    }
    if (!figures->len) {
        fail(
            error,
            "there is nothing to draw; give --chart NAME (see --help), or a manifest with <figure> elements");
        return nullptr;
    }
    return g_steal_pointer(&figures);
}

static Status run_figure(Invocation *invocation, GError **error)
{
    g_auto(Choices) choices = {};
    if (!parse_choices(invocation, &choices, error))
        return STATUS_BAD_INPUT;
    if (invocation->metric && column_is_derived(invocation->metric))
        invocation->settings.metric = nullptr;
    if (!cli_analyse(invocation,
                     choices.chart ? NEED_EVERYTHING & ~(NEED_ALL_EVENTS | NEED_LINES) : NEED_EVERYTHING,
                     error))
        return STATUS_BAD_INPUT;
    Study *study = invocation->study;
    g_autoptr(GPtrArray) figures = choose_figures(study, &choices, error);
    g_autoptr(Template) template = figures ? template_load(study->settings.template_name, error) : nullptr;
    if (!template)
        return STATUS_BAD_INPUT;

    g_autoptr(GPtrArray) outputs = outputs_new();
    for (guint i = 0; i < figures->len; i++) {
        FigureSpec *figure = figures->pdata[i];
        apply_choices(invocation, &choices, figure);
        GBytes *content = draw(study, figure, invocation->analysis, template->theme, error);
        if (!content && figure->origin)
            g_prefix_error(error, "%s: ", figure->origin);
        if (!content)
            return STATUS_BAD_INPUT;
        outputs_add(outputs, figure->output, content);
    }
    return outputs_write(invocation, outputs, error) ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command figure_command = {"figure", "INPUT...", "Write one chart at its final size, as PDF, SVG or PNG",
                                run_figure};

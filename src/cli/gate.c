#include "base/error.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "site/archive.h"
#include "site/gate_formats.h"
#include "site/store.h"

#include <stdio.h>

typedef struct {
    char *site, *date, *limit, *format;
    char *outputs[GATE_FORMAT_COUNT];
} GateOptions;

static void gate_options_clear(GateOptions *options)
{
    g_free(options->site);
    g_free(options->date);
    g_free(options->limit);
    g_free(options->format);
    for (GateFormat format = 0; format < GATE_FORMAT_COUNT; format++)
        g_free(options->outputs[format]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GateOptions, gate_options_clear)

static bool parse_options(Invocation *invocation, GateOptions *options, GError **error)
{
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"site", 0, 0, text, &options->site, "Test against this site's history, not the baseline", "DIR"},
        {"date", 0, 0, text, &options->date, "With --site: leave out nights after this one", "DATE"},
        {"limit", 0, 0, text, &options->limit, "The largest rise of a whole run that passes", "PERCENT%"},
        {"format", 0, 0, text, &options->format, "What to print (default: text)", "text|markdown|junit|json"},
        {"markdown", 0, 0, text, &options->outputs[GATE_MARKDOWN], "Also write Markdown", "FILE"},
        {"junit", 0, 0, text, &options->outputs[GATE_JUNIT], "Also write JUnit XML", "FILE"},
        {"json", 0, 0, text, &options->outputs[GATE_JSON], "Also write JSON", "FILE"},
        {}};
    if (!cli_parse(invocation, OPTIONS_LOADING | OPTIONS_COMPARING, entries,
                   "Exit status: 0 pass, 1 regression, 2 bad input, 3 cannot decide.\n"
                   "To accept a change as the new normal: profsheet publish --site DIR --accept\n",
                   error))
        return false;
    if (options->date && !options->site)
        return fail(error, "--date chooses among a site's nights; give --site too");
    if (options->site && g_file_test(options->site, G_FILE_TEST_IS_REGULAR))
        return fail_at_line(error, options->site, 0, "this is a file; give the site's folder");
    return true;
}

/* Without its sign, 0.05 could be meant either way. */
static bool parse_limit(const char *text, Limit *limit, GError **error)
{
    const char *rest = text;
    *limit = (Limit){.kind = LIMIT_RUN, .rise = ABSENT, .most = ABSENT};
    if (text &&
        (!number_scan(&rest, &limit->rise) || limit->rise < 0 || strcmp(rest + strspn(rest, " "), "%") != 0))
        return fail(error, "--limit cannot be '%s'; give a percentage with its sign, such as 5%%", text);
    limit->rise /= 100;
    return true;
}

/* The command line wins over the manifest. */
static void set_run_limit(GArray *limits, Limit limit)
{
    for (guint i = 0; i < limits->len; i++) {
        if (g_array_index(limits, Limit, i).kind == LIMIT_RUN)
            g_array_index(limits, Limit, i).rise = ABSENT;
    }
    g_array_append_val(limits, limit);
}

static Gate *decide(Invocation *invocation, const GateOptions *options, GError **error)
{
    Limit limit;
    g_autofree char *date = store_parse_date(options->date, error);
    if (!date || !parse_limit(options->limit, &limit, error) ||
        !cli_analyse(invocation, NEED_EVERYTHING, error))
        return nullptr;
    if (options->site && store_undate_runs(invocation->study, (const char *const *)invocation->arguments)) {
        analysis_free(invocation->analysis);
        if (!(invocation->analysis = analysis_new(invocation->study, error)))
            return nullptr;
    }
    g_autoptr(Archive) archive = options->site ? archive_open_for_gate(options->site, invocation->analysis,
                                                                       options->date ? date : nullptr, error)
                                               : nullptr;
    if (options->site && !archive)
        return nullptr;
    if (options->limit)
        set_run_limit(invocation->study->limits, limit);
    for (guint i = 0; archive && i < archive->warnings->len; i++)
        terminal_message("warning: ", archive->warnings->pdata[i]);
    return archive ? gate_against_history(archive->history, invocation->study->limits)
                   : gate_against_baseline(invocation->analysis);
}

static Status run_gate(Invocation *invocation, GError **error)
{
    g_auto(GateOptions) options = {};
    if (!parse_options(invocation, &options, error))
        return STATUS_BAD_INPUT;
    int printed =
        options.format ? cli_choose("--format", options.format, gate_format_names, error) : GATE_TEXT;
    g_autoptr(Gate) gate = printed < 0 ? nullptr : decide(invocation, &options, error);
    terminal_end_progress();
    if (!gate)
        return STATUS_BAD_INPUT;
    for (GateFormat format = 0; format < GATE_FORMAT_COUNT; format++) {
        g_autoptr(GBytes) content = gate_render(gate, format);
        if ((int)format == printed)
            fwrite(g_bytes_get_data(content, nullptr), 1, g_bytes_get_size(content), stdout);
        if (options.outputs[format] && !cli_write(invocation, options.outputs[format], content, error))
            return STATUS_BAD_INPUT;
    }
    return gate->ruling == RULING_REGRESSION  ? STATUS_REGRESSION
           : gate->ruling == RULING_UNDECIDED ? STATUS_UNDECIDED
                                              : STATUS_DONE;
}

const Command gate_command = {"gate", "INPUT... [--site DIR]",
                              "Fail if a run is slower than the baseline, or than its history", run_gate};

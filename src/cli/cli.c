#include "cli/cli.h"

#include "base/error.h"
#include "base/files.h"
#include "cli/terminal.h"
#include "readers/inputs.h"

int cli_choose(const char *option, const char *value, const char *const *choices, GError **error)
{
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    }
    g_autofree char *advice = describe_choices(value, choices);
    fail(error, "%s has no choice '%s'; %s", option, value, advice);
    return -1;
}

static bool parse_entries(Invocation *invocation, GOptionContext *context, GError **error)
{
    g_autoptr(GError) cause = nullptr;
    if (!g_option_context_parse_strv(context, &invocation->arguments, &cause))
        return fail(error, "%s; see profsheet %s --help", cause->message, invocation->command->name);

    /* GLib leaves the command's name, and a "--" that comes before something like an option. */
    char **kept = invocation->arguments;
    bool past_separator = false;
    for (char **argument = kept; *argument; argument++) {
        bool is_separator = !past_separator && g_str_equal(*argument, "--");
        past_separator |= is_separator;
        if (argument == invocation->arguments || is_separator)
            g_free(*argument);
        else
            *kept++ = *argument;
    }
    *kept = nullptr;
    return true;
}

static bool parse_count(const char *option, const char *text, int *count, GError **error)
{
    guint64 number = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &number, nullptr))
        return fail(error, "%s takes a whole number from 0 up, not '%s'", option, text);
    *count = text ? (int)number : *count;
    return true;
}

bool cli_parse(Invocation *invocation, SharedOptions shared, const GOptionEntry *own, const char *more_help,
               GError **error)
{
    Settings *settings = &invocation->settings;
    g_autofree char *top = nullptr;
    g_autofree char *jobs = nullptr;
    g_autofree char *scaling = nullptr;
    gboolean exact_names = false, inlined = false, quiet = false; /* GOption writes ints */
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry comparing[] = {
        {"baseline", 0, 0, text, &invocation->baseline, "The run to compare with (default: the first)",
         "NAME"},
        {"metric", 0, 0, text, &invocation->metric, "The event to analyse, or the column to show", "NAME"},
        {"exact-names", 0, 0, flag, &exact_names, "Match and fold no names", nullptr},
        {"inlined", 0, 0, flag, &inlined, "Give cost to inlined functions, not their hosts", nullptr},
        {"scaling", 0, 0, text, &scaling, "Whether the work grows with the threads", "strong|weak"},
        {}};
    const GOptionEntry showing[] = {
        {"title", 0, 0, text, &invocation->title, "The report's title", "TEXT"},
        {"template", 0, 0, text, &invocation->template_name, "default, paper, brief or a folder", "NAME|DIR"},
        {"top", 0, 0, text, &top, "How many rows to show; 0 is all", "N"},
        {}};
    const GOptionEntry loading[] = {
        {"symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->symbol_paths,
         "Also look here for binaries and debug files", "DIR"},
        {"jobs", 0, 0, text, &jobs, "How many threads to use (default: one per processor)", "N"},
        {"quiet", 'q', 0, flag, &quiet, "Print no notices or progress", nullptr},
        {}};

    g_autoptr(GOptionContext) context = g_option_context_new(invocation->command->usage);
    g_option_context_set_summary(context, invocation->command->summary);
    g_option_context_set_description(context, more_help);
    const GOptionEntry *groups[] = {own, shared & OPTIONS_COMPARING ? comparing : nullptr,
                                    shared & OPTIONS_SHOWING ? showing : nullptr,
                                    shared & OPTIONS_LOADING ? loading : nullptr};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        if (groups[i])
            g_option_context_add_main_entries(context, groups[i], nullptr);
    }
    if (!parse_entries(invocation, context, error))
        return false;

    settings->exact_names = exact_names;
    settings->inlined = inlined;
    settings->quiet = quiet;
    settings->title = invocation->title;
    settings->baseline = invocation->baseline;
    settings->metric = invocation->metric;
    settings->template_name = invocation->template_name;
    if (scaling) {
        int choice =
            cli_choose("--scaling", scaling, (const char *const[]){"strong", "weak", nullptr}, error);
        if (choice < 0)
            return false;
        settings->scaling = choice ? SCALING_WEAK : SCALING_STRONG;
    }
    return parse_count("--top", top, &settings->top, error) &&
           parse_count("--jobs", jobs, &settings->jobs, error);
}

static bool cli_load(Invocation *invocation, Needs needs, GError **error)
{
    if (!invocation->arguments[0])
        return fail(error, "no input; give a manifest, or profiles as PATH or NAME=PATH");
    LoadOptions options = {
        .needs = needs,
        .symbol_paths = (const char *const *)invocation->symbol_paths,
        .progress = invocation->settings.quiet ? nullptr : terminal_progress,
    };
    if (options.progress)
        options.progress("reading profiles", 0, 0);
    invocation->study =
        inputs_load((const char *const *)invocation->arguments, &invocation->settings, &options, error);
    terminal_end_progress();
    return invocation->study != nullptr;
}

bool cli_analyse(Invocation *invocation, Needs needs, GError **error)
{
    if (!cli_load(invocation, needs, error))
        return false;
    if (!invocation->study->settings.quiet)
        terminal_progress("comparing", 0, 0);
    invocation->analysis = analysis_new(invocation->study, error);
    if (!invocation->analysis)
        return false;
    for (guint i = 0; i < invocation->analysis->notices->len; i++)
        cli_note(invocation, "%s", (const char *)invocation->analysis->notices->pdata[i]);
    return true;
}

void cli_note(const Invocation *invocation, const char *format, ...)
{
    if (invocation->study ? invocation->study->settings.quiet : invocation->settings.quiet)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    terminal_message("note: ", text);
}

bool cli_write(const Invocation *invocation, const char *path, GBytes *content, GError **error)
{
    terminal_end_progress();
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);
    return (!invocation->study || study_check_output(invocation->study, path, error)) &&
           file_replace(path, data, size, error);
}

void cli_clear(Invocation *invocation)
{
    analysis_free(invocation->analysis);
    study_free(invocation->study);
    g_strfreev(invocation->arguments);
    g_strfreev(invocation->symbol_paths);
    g_free(invocation->title);
    g_free(invocation->baseline);
    g_free(invocation->metric);
    g_free(invocation->template_name);
}

/* profsheet init: prints a manifest that gives the same runs as its arguments, with the rest as comments. */
#include "base/error.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "readers/inputs.h"
#include "render/escape.h"

#include <stdio.h>

static const char opening[] =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!-- Save this in the folder where you ran profsheet init, since paths are relative to it.\n"
    "     <report> also takes metric, scaling=\"strong|weak\", top and template. -->\n";

static const char closing[] =
    "\n"
    "  <!-- Other ways to give a run. wall, threads, ranks and unit are optional.\n"
    "  <run name=\"clang\" repeats=\"clang/*.data\"/>\n"
    "  <run name=\"mpi\" parts=\"mpi/rank-*.psheet\" wall=\"51.2\">\n"
    "    <meta name=\"flags\" value=\"-O3 -march=native\"/>\n"
    "  </run>\n"
    "  -->\n\n"
    "  <!-- Group functions, or say that differently named ones are the same.\n"
    "  <region name=\"sweep\"><function glob=\"Sweep::*\"/><source file=\"sweep.cpp\" "
    "lines=\"88-106\"/></region>\n"
    "  <category name=\"BLAS\"><module glob=\"libopenblas*\"/></category>\n"
    "  <same name=\"memset\"><function glob=\"*memset*\"/></same>\n"
    "  -->\n\n"
    "  <!-- Your own words in the report, a limit for profsheet gate, and a figure for profsheet figure.\n"
    "  <paragraph>All runs used the same node and input.</paragraph>\n"
    "  <limit rise=\"5%\"/>\n"
    "  <figure name=\"top\" chart=\"functions\" top=\"5\" width=\"3.33in\" output=\"top.pdf\"/>\n"
    "  -->\n"
    "</report>\n";

/* Leaves out one that is nullptr. */
static void append_attribute(GString *xml, const char *name, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(xml, " %s=\"", name);
    escape_markup(xml, value);
    g_string_append_c(xml, '"');
}

static void append_run(GString *xml, const char *name, const char *path, const char *select)
{
    g_autofree char *home = g_build_filename(g_get_home_dir(), "/", nullptr);
    bool is_at_home = strlen(home) > 1 && g_str_has_prefix(path, home);
    g_autofree char *shown = is_at_home ? g_strconcat("~/", path + strlen(home), nullptr) : g_strdup(path);
    g_string_append(xml, "  <run");
    append_attribute(xml, "name", name);
    append_attribute(xml, "path", shown);
    append_attribute(xml, "select", select);
    g_string_append(xml, "/>\n");
}

/* A run gets an element of its own where it can be picked out: the file's own name for it means no other. */
static void append_request(GString *xml, const Request *request)
{
    const char *path = request_entry(request, 0)->pattern;
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    g_autoptr(GHashTable) runs = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) own_names = g_hash_table_new(nullptr, nullptr);
    for (guint at = 0; at < request->loaded->len; at++) {
        Loaded *loaded = request_loaded(request, at);
        if (g_hash_table_add(runs, (char *)loaded->run_name))
            g_ptr_array_add(firsts, loaded);
        if (loaded->own_name)
            g_hash_table_add(own_names, (char *)loaded->own_name);
    }
    if (firsts->len > 1 && g_hash_table_size(own_names) != firsts->len) {
        append_run(xml, request->name, path, nullptr);
        return;
    }
    for (guint i = 0; i < firsts->len; i++) {
        const Loaded *loaded = firsts->pdata[i];
        append_run(xml, loaded->run_name, path, firsts->len > 1 ? loaded->own_name : nullptr);
    }
}

static void append_settings(GString *xml, const Study *study)
{
    static const char *const scalings[] = {[SCALING_STRONG] = "strong", [SCALING_WEAK] = "weak"};
    const Settings *settings = &study->settings;
    g_autofree char *top = settings->top >= 0 ? g_strdup_printf("%d", settings->top) : nullptr;
    append_attribute(xml, "title", settings->title ? settings->title : "Profile comparison");
    append_attribute(xml, "baseline", settings->baseline ? settings->baseline : study_run(study, 0)->name);
    append_attribute(xml, "metric", settings->metric);
    append_attribute(xml, "scaling", scalings[settings->scaling]);
    append_attribute(xml, "template", settings->template_name);
    append_attribute(xml, "top", top);
    append_attribute(xml, "exact-names", settings->exact_names ? "yes" : nullptr);
    append_attribute(xml, "inlined", settings->inlined ? "yes" : nullptr);
}

static bool write_manifest(Invocation *invocation, GString *xml, GError **error)
{
    Study *study = invocation->study = study_new();
    g_autoptr(Plan) plan = plan_new(study);
    LoadOptions options = {.symbol_paths = (const char *const *)invocation->symbol_paths,
                           .progress = terminal_progress};
    terminal_progress("reading profiles", 0, 0);
    bool is_loaded = inputs_load_plan(plan, (const char *const *)invocation->arguments, &invocation->settings,
                                      &options, error);
    terminal_end_progress();
    if (!is_loaded)
        return false;
    if (plan->requests->len && *request_entry(plan_request(plan, 0), 0)->origin)
        return fail_at_line(error, invocation->arguments[0], 0,
                            "this is a manifest already; give init the profiles");
    /* The analysis refuses a baseline or metric that the manifest could not use. */
    invocation->analysis = analysis_new(study, error);
    if (!invocation->analysis)
        return false;
    append_settings(g_string_append(g_string_append(xml, opening), "<report"), study);
    g_string_append(xml, ">\n");
    for (guint i = 0; i < plan->requests->len; i++)
        append_request(xml, plan_request(plan, i));
    /* A snapshot on its own is read as a whole study, without a request. */
    if (!plan->requests->len)
        append_run(xml, study->runs->len == 1 ? study_run(study, 0)->name : nullptr, invocation->arguments[0],
                   nullptr);
    for (char **path = invocation->symbol_paths; path && *path; path++) {
        append_attribute(g_string_append(xml, "  <symbols"), "path", *path);
        g_string_append(xml, "/>\n");
    }
    g_string_append(xml, closing);
    return true;
}

static Status run_init(Invocation *invocation, GError **error)
{
    g_autoptr(GString) xml = g_string_new(nullptr);
    if (!cli_parse(invocation, OPTIONS_ALL, nullptr,
                   "Example: profsheet init gcc=a.data clang=b.data > report.xml\n", error) ||
        !write_manifest(invocation, xml, error))
        return STATUS_BAD_INPUT;
    fputs(xml->str, stdout);
    return STATUS_DONE;
}

const Command init_command = {"init", "INPUT...", "Print a commented manifest to start from", run_init};

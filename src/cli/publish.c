#include "base/error.h"
#include "cli/cli.h"
#include "cli/terminal.h"
#include "site/site.h"
#include "site/store.h"

static bool check_options(const Invocation *invocation, const Publication *publication, GError **error)
{
    if (!publication->site || !*publication->site)
        return fail(error, "no site; give --site DIR");
    bool chooses = (publication->date || publication->label) && !publication->accept;
    if (!invocation->arguments[0] && (publication->replace || chooses))
        return fail(
            error,
            "no input to store; give one, or leave out --date, --label and --replace to rebuild the pages");
    return true;
}

static void tell(const Invocation *invocation, const Publication *publication, const Published *published)
{
    if (published->key && publication->study)
        cli_note(invocation,
                 published->is_new ? "stored %s/" STORE_FOLDER "/%s.psheet"
                                   : "%s/" STORE_FOLDER "/%s.psheet has this data already",
                 publication->site, published->key);
    if (published->key && publication->accept)
        cli_note(invocation, "accepted %s as the new normal", published->key);
    for (guint i = 0; published->warnings && i < published->warnings->len; i++)
        terminal_message("warning: ", published->warnings->pdata[i]);
}

static bool publish(Invocation *invocation, Publication publication, GError **error)
{
    bool has_input = invocation->arguments[0] != nullptr;
    if (!check_options(invocation, &publication, error))
        return false;
    g_autofree char *date = store_parse_date(publication.date, error);
    if (!date || (has_input && !cli_analyse(invocation, NEED_EVERYTHING, error)))
        return false;
    /* Each night is analysed again as it was stored, and large ones should not be in memory twice. */
    g_clear_pointer(&invocation->analysis, analysis_free);
    if (has_input)
        store_undate_runs(invocation->study, (const char *const *)invocation->arguments);
    const Settings *settings = has_input ? &invocation->study->settings : &invocation->settings;
    g_autoptr(Template) template = template_load(settings->template_name, error);
    if (!template)
        return false;
    publication.study = invocation->study;
    publication.date = has_input || publication.date ? date : nullptr;
    publication.label = publication.label && *publication.label ? publication.label : nullptr;
    publication.title = invocation->title;
    publication.template = template;
    publication.progress = settings->quiet ? nullptr : terminal_progress;

    g_auto(Published) published = {};
    bool is_done = site_publish(&publication, &published, error);
    terminal_end_progress();
    tell(invocation, &publication, &published);
    if (is_done)
        cli_note(invocation, "%s/index.html shows %u night%s", publication.site, published.night_count,
                 published.night_count == 1 ? "" : "s");
    return is_done;
}

static Status run_publish(Invocation *invocation, GError **error)
{
    g_autofree char *site = nullptr;
    g_autofree char *date = nullptr;
    g_autofree char *label = nullptr;
    g_autofree char *url = nullptr;
    gboolean replace = false, accept = false;
    const GOptionArg text = G_OPTION_ARG_FILENAME, flag = G_OPTION_ARG_NONE;
    const GOptionEntry options[] = {
        {"site", 0, 0, text, &site, "The site's folder, which is its whole database", "DIR"},
        {"date", 0, 0, text, &date, "The night, with or without a time (default: today, in UTC)",
         "YYYY-MM-DD"},
        {"label", 0, 0, text, &label, "What was measured, such as a commit", "TEXT"},
        {"replace", 0, 0, flag, &replace, "Replace other data under the same date and label", nullptr},
        {"accept", 0, 0, flag, &accept, "Make this night (without INPUT, the latest) the gate's new normal",
         nullptr},
        {"commit-url", 0, 0, text, &url, "Link labels to this address, with {} for the label", "URL"},
        {}};
    bool is_done = cli_parse(invocation, OPTIONS_ALL, options,
                             "Without INPUT, rebuilds all pages from the stored snapshots.\n", error) &&
                   publish(invocation,
                           (Publication){.site = site,
                                         .date = date,
                                         .label = label,
                                         .replace = replace,
                                         .accept = accept,
                                         .commit_url = url},
                           error);
    return is_done ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command publish_command = {"publish", "[INPUT...] --site DIR [--date DATE] [--label TEXT]",
                                 "Add a night to a static site with trends and changes", run_publish};

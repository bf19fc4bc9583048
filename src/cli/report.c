#include "report/report.h"
#include "base/error.h"
#include "cli/outputs.h"
#include "render/html.h"
#include "render/pdf.h"

#include <stdio.h>

enum { HTML, PDF, FORMAT_COUNT };

static const char *const format_names[] = {"html", "pdf", nullptr};
static const char *const file_names[] = {"report.html", "report.pdf"};

static bool choose_formats(const char *list, bool is_wanted[FORMAT_COUNT], GError **error)
{
    g_auto(GStrv) names = g_strsplit(*list ? list : ",", ",", -1);
    for (char **name = names; *name; name++) {
        int format = cli_choose("--format", g_strstrip(*name), format_names, error);
        if (format < 0)
            return false;
        is_wanted[format] = true;
    }
    return true;
}

static bool write_report(const Invocation *invocation, const Template *template, const char *folder,
                         const bool is_wanted[FORMAT_COUNT], GError **error)
{
    g_autoptr(Document) document = report_build(invocation->analysis, template, error);
    if (!document)
        return false;
    g_autoptr(GPtrArray) outputs = outputs_new();
    for (int format = FORMAT_COUNT - 1; format >= 0; format--) {
        if (!is_wanted[format])
            continue;
        HtmlOptions options = {.template_folder = template->folder};
        GBytes *content = format == PDF ? render_pdf(document, template->theme, error)
                                        : render_html(document, template->theme, options, error);
        if (!content)
            return false;
        g_autofree char *path = g_build_filename(folder, file_names[format], nullptr);
        outputs_add(outputs, path, content);
        if (format == PDF) /* it comes first, so that it has no link to itself */
            g_array_append_vals(document->links, &(Span){.text = "PDF", .link = file_names[PDF]}, 1);
    }
    return outputs_write(invocation, outputs, error);
}

static Status run_report(Invocation *invocation, GError **error)
{
    g_autofree char *folder = nullptr;
    g_autofree char *formats = nullptr;
    g_autofree char *paper = nullptr;
    const GOptionArg text = G_OPTION_ARG_FILENAME;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, text, &folder, "The folder for report.html and report.pdf (default: report)",
         "DIR"},
        {"format", 0, 0, text, &formats, "html, pdf or both (default: html,pdf)", "LIST"},
        {"paper", 0, 0, text, &paper, "The PDF's page size (default: the template's)", "a4|letter"},
        {}};
    bool is_wanted[FORMAT_COUNT] = {false};
    if (!cli_parse(invocation, OPTIONS_ALL, entries, nullptr, error) ||
        !choose_formats(formats ? formats : "html,pdf", is_wanted, error) ||
        !cli_analyse(invocation, NEED_EVERYTHING & ~NEED_ALL_EVENTS, error))
        return STATUS_BAD_INPUT;
    g_autoptr(Template) template = template_load(invocation->study->settings.template_name, error);
    bool is_done = template && (!paper || theme_set_paper(template->theme, paper, error)) &&
                   write_report(invocation, template, folder ? folder : "report", is_wanted, error);
    return is_done ? STATUS_DONE : STATUS_BAD_INPUT;
}

const Command report_command = {"report", "INPUT...", "Write the comparison as HTML and PDF", run_report};

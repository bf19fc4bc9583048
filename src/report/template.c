#include "base/data_folder.h"
#include "base/error.h"
#include "base/files.h"
#include "doc/picture.h"
#include "doc/template_file.h"
#include "report/layout_check.h"
#include "report/report.h"

/* A bundled name wins, so a folder that happens to be called "paper" changes nothing; "./paper" names it. */
static char *find_folder(const char *name, GError **error)
{
    g_autofree char *bundled = data_folder_path("templates");
    g_autoptr(GPtrArray) names = folder_list(bundled, error);
    if (!names)
        return nullptr;
    g_ptr_array_add(names, nullptr);
    if (g_strv_contains((const char *const *)names->pdata, name))
        return g_build_filename(bundled, name, nullptr);
    if (g_file_test(name, G_FILE_TEST_IS_DIR))
        return g_strdup(name);
    g_autofree char *advice = describe_choices(name, (const char *const *)names->pdata);
    fail(error, "'%s' is neither a folder nor a bundled template; %s", name, advice);
    return nullptr;
}

static bool load_logo(Template *template, const xmlNode *root, GError **error)
{
    const char *name = xml_attribute(root, "logo");
    if (!name)
        return true;
    g_autoptr(GError) cause = nullptr;
    template->logo = template_file_read(template->folder, name, &cause);
    if (!template->logo)
        return xml_fail(root, error, "%s", cause->message);
    return picture_is_whole(template->logo) ||
           xml_fail(root, error, "the logo '%s' is no whole PNG file; save it as one", name);
}

Template *template_load(const char *name, GError **error)
{
    g_autoptr(Template) template = g_new0(Template, 1);
    template->folder = find_folder(name ? name : "default", error);
    template->layout =
        template->folder ? template_file_parse(template->folder, "layout.xml", error) : nullptr;
    if (!template->layout)
        return nullptr;
    const xmlNode *root = xmlDocGetRootElement(template->layout);
    if (!layout_check(root, error) || !load_logo(template, root, error))
        return nullptr;
    template->theme = theme_load(template->folder, error);
    return template->theme ? g_steal_pointer(&template) : nullptr;
}

void template_free(Template *template)
{
    if (!template)
        return;
    g_clear_pointer(&template->logo, g_bytes_unref);
    g_clear_pointer(&template->theme, theme_free);
    xmlFreeDoc(template->layout);
    g_free(template->folder);
    g_free(template);
}

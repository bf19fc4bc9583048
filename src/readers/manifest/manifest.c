#include "readers/manifest/manifest.h"

#include "base/error.h"
#include "readers/manifest/rules.h"
#include "readers/registry.h"

constexpr int LARGEST_MANIFEST = 16 << 20;

static const char *const entry_attributes[] = {
    [ENTRY_PATH] = "path", [ENTRY_PARTS] = "parts", [ENTRY_REPEATS] = "repeats"};

/* Adds the entry that the element's path, parts or repeats gives. false if it has none. */
static bool read_entry(Manifest *manifest, const xmlNode *element, Request *request)
{
    g_autofree char *origin = g_strconcat(element_origin(manifest, element), ": ", nullptr);
    Entry entry = {.folder = manifest->folder,
                   .wall = element_seconds(manifest, element, "wall"),
                   .origin = study_string(manifest->study, origin)};
    for (EntryKind kind = 0; kind < G_N_ELEMENTS(entry_attributes); kind++) {
        const char *pattern = element_string(manifest, element, entry_attributes[kind]);
        if (!pattern)
            continue;
        if (entry.pattern)
            element_fail(manifest, element, "<%s> has both %s and %s; keep one", element->name,
                         entry_attributes[entry.kind], entry_attributes[kind]);
        entry.kind = kind;
        entry.pattern = pattern;
    }
    if (entry.pattern)
        g_array_append_val(request->entries, entry);
    return entry.pattern != nullptr;
}

static void read_repeat(Manifest *manifest, const xmlNode *element, Request *request)
{
    element_check(manifest, element, NAMES("path", "parts", "wall"), NO_NAMES);
    if (!read_entry(manifest, element, request))
        element_fail(manifest, element, "<repeat> names no file; add path=\"...\" or parts=\"...\"");
}

static void read_meta(Manifest *manifest, const xmlNode *element, Request *request)
{
    element_check(manifest, element, NAMES("name", "value"), NO_NAMES);
    Fact fact = {.key = study_text(manifest->study, element_required(manifest, element, "name"))};
    fact.value = study_text(manifest->study, element_required(manifest, element, "value"));
    g_array_append_val(request->facts, fact);
}

static void read_run(Manifest *manifest, const xmlNode *element)
{
    element_check(manifest, element,
                  NAMES("name", "path", "repeats", "parts", "select", "wall", "threads", "ranks", "unit"),
                  NAMES("repeat", "meta"));
    Request *request = plan_add_request(manifest->plan);
    request->name = element_text(manifest, element, "name");
    request->select = element_text(manifest, element, "select");
    request->unit = element_text(manifest, element, "unit");
    request->threads = (guint32)element_count(manifest, element, "threads", 1, 0);
    request->ranks = (guint32)element_count(manifest, element, "ranks", 1, 0);
    bool has_own_files = read_entry(manifest, element, request);
    for (const xmlNode *child = element_from(element->children); child; child = element_from(child->next))
        (xml_is(child, "meta") ? read_meta : read_repeat)(manifest, child, request);
    if (!request->entries->len)
        element_fail(manifest, element, "<run> names no file; add path, repeats or parts, or a <repeat>");
    if (!has_own_files && xml_attribute(element, "wall"))
        element_fail(manifest, element, "wall is the time of one execution; move it to each <repeat>");
    if (request->threads && request->threads < request->ranks)
        element_fail(manifest, element,
                     "threads counts those of all ranks together, so it cannot be below ranks; "
                     "multiply it by %u",
                     request->ranks);
}

static void read_symbols(Manifest *manifest, const xmlNode *element)
{
    element_check(manifest, element, NAMES("path"), NO_NAMES);
    element_required(manifest, element, "path");
    g_ptr_array_add(manifest->plan->symbol_paths, (char *)element_path(manifest, element, "path"));
}

/* A template is a folder beside the manifest, or else one of ours. */
static const char *read_template(Manifest *manifest, const xmlNode *root)
{
    const char *name = element_string(manifest, root, "template"),
               *path = element_path(manifest, root, "template");
    if (!name)
        return nullptr;
    g_autofree char *layout = g_build_filename(path, "layout.xml", nullptr);
    return strchr(name, '/') || g_file_test(layout, G_FILE_TEST_EXISTS) ? path : name;
}

static void read_settings(Manifest *manifest, const xmlNode *root)
{
    Settings *settings = &manifest->study->settings;
    settings->title = element_text(manifest, root, "title");
    settings->baseline = element_text(manifest, root, "baseline");
    settings->metric = element_text(manifest, root, "metric");
    settings->template_name = read_template(manifest, root);
    settings->top = element_count(manifest, root, "top", 0, -1);
    settings->jobs = element_count(manifest, root, "jobs", 0, 0);
    settings->exact_names = element_flag(manifest, root, "exact-names");
    settings->inlined = element_flag(manifest, root, "inlined");
    settings->quiet = element_flag(manifest, root, "quiet");
    settings->scaling = SCALING_STRONG + element_choice(manifest, root, "scaling", NAMES("strong", "weak"));
    if (xml_attribute(root, "symbols"))
        g_ptr_array_add(manifest->plan->symbol_paths, (char *)element_path(manifest, root, "symbols"));
}

static const struct {
    const char *name;
    void (*read)(Manifest *manifest, const xmlNode *element);
} elements[] = {
    {"run", read_run},
    {"symbols", read_symbols},
    {"region", manifest_read_region},
    {"category", manifest_read_category},
    {"same", manifest_read_same},
    {"limit", manifest_read_limit},
    {"flops", manifest_read_flops},
    {"figure", manifest_read_figure},
    {"paragraph", manifest_read_paragraph},
};

static void read_report(Manifest *manifest, const xmlNode *root)
{
    const char *names[G_N_ELEMENTS(elements) + 1] = {};
    for (size_t i = 0; i < G_N_ELEMENTS(elements); i++)
        names[i] = elements[i].name;
    if (!xml_is(root, "report"))
        element_fail(manifest, root, "a manifest begins with <report>, not <%s>; profsheet init writes one",
                     root->name);
    element_check(manifest, root,
                  NAMES("title", "baseline", "metric", "scaling", "template", "top", "exact-names", "inlined",
                        "symbols", "jobs", "quiet"),
                  names);
    read_settings(manifest, root);
    for (const xmlNode *child = element_from(root->children); child; child = element_from(child->next)) {
        for (size_t i = 0; i < G_N_ELEMENTS(elements) && !manifest->error; i++) {
            if (xml_is(child, elements[i].name))
                elements[i].read(manifest, child);
        }
    }
    if (!manifest->plan->requests->len)
        element_fail(manifest, root, "the manifest has no run; add <run name=\"...\" path=\"...\"/>");
}

bool manifest_probe(Input *input)
{
    size_t size = 0;
    const char *head = input_peek(input, PROBE_SIZE, &size);
    if (head[strspn(head, " \t\r\n")] != '<' || strcasestr(head, "<html"))
        return false;
    return strstr(head, "<report") || (strstr(head, "<run") && !registry_find_for_input(input));
}

bool manifest_read(Input *input, Plan *plan, GError **error)
{
    size_t size = 0;
    const char *text = input_peek(input, LARGEST_MANIFEST + 1, &size);
    if (size > LARGEST_MANIFEST)
        return fail_at_line(error, input_path(input), 0,
                            "the manifest is over 16 MiB, which is the limit; use patterns");
    g_autoptr(xmlDoc) document =
        input_check(input, error) ? xml_parse(input_path(input), text, size, error) : nullptr;
    if (!document)
        return false;
    /* A manifest from a pipe, such as <(profsheet init ...), has no folder of its own. */
    g_autofree char *folder = g_path_get_dirname(input_path(input));
    bool has_folder = !g_str_equal(folder, ".") && g_file_test(input_path(input), G_FILE_TEST_IS_REGULAR);
    Manifest manifest = {plan, plan->study, has_folder ? study_string(plan->study, folder) : nullptr,
                         nullptr};
    read_report(&manifest, xmlDocGetRootElement(document));
    if (manifest.error)
        g_propagate_error(error, manifest.error);
    return !manifest.error;
}

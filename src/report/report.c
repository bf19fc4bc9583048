#include "report/report.h"

#include "base/error.h"
#include "report/elements.h"
#include "report/layout_text.h"
#include "report/values.h"

static bool is_wanted(View *view, const xmlNode *node)
{
    const char *needed = xml_attribute(node, "if"), *unwanted = xml_attribute(node, "unless");
    return (!needed || value_look_up(view, needed)) && (!unwanted || !value_look_up(view, unwanted));
}

static Medium medium_of(const xmlNode *node, Medium around)
{
    return attribute_is(node, "medium", "screen")  ? MEDIUM_SCREEN
           : attribute_is(node, "medium", "paper") ? MEDIUM_PAPER
                                                   : around;
}

/* Adds the manifest's paragraphs for a section, and returns whether it has any. */
static bool add_paragraphs(Filling *filling, const char *id, bool is_first)
{
    const GArray *paragraphs = filling->view->analysis->study->paragraphs;
    guint start = filling->blocks->len;
    for (guint i = 0; i < paragraphs->len; i++) {
        const Paragraph *paragraph = &g_array_index(paragraphs, Paragraph, i);
        if (paragraph->section ? g_str_equal(paragraph->section, id) : is_first) {
            Prose prose = filling_prose(filling, BLOCK_PARAGRAPH);
            say(&prose, "%s", paragraph->text);
        }
    }
    return filling->blocks->len > start;
}

/* The blocks of a section, or those under one of its headings. */
typedef struct {
    guint start;
    bool wants_data, has_data;
} Part;

static void end_part(const Filling *filling, const Part *part)
{
    if (part->wants_data && !part->has_data)
        g_ptr_array_set_size(filling->blocks, (int)part->start);
}

static void fill_section(Filling *filling, const xmlNode *node, Section *section, bool is_first)
{
    bool has_mark = false;
    for (const xmlNode *child = node->children; child; child = child->next)
        has_mark |= xml_is(child, "paragraphs");
    filling->blocks = section->blocks;
    filling->medium = section->medium;
    Part whole = {.has_data = !has_mark && add_paragraphs(filling, section->id, is_first)}, part = {};
    bool is_under_heading = false;
    for (const xmlNode *child = node->children; child; child = child->next) {
        const Element *element = element_of(child);
        if (!element)
            continue;
        if (xml_is(child, "heading")) {
            if (is_under_heading)
                end_part(filling, &part);
            part = (Part){.start = section->blocks->len};
            is_under_heading = true;
        }
        guint start = section->blocks->len;
        filling->medium = medium_of(child, section->medium);
        if (!element->fill)
            add_paragraphs(filling, section->id, is_first);
        else if (is_wanted(filling->view, child))
            element->fill(filling, child);
        bool has_data = (element->is_data || !element->fill) && section->blocks->len > start;
        part = (Part){part.start, part.wants_data || element->is_data, part.has_data || has_data};
        whole = (Part){0, whole.wants_data || element->is_data, whole.has_data || has_data};
    }
    if (is_under_heading)
        end_part(filling, &part);
    end_part(filling, &whole);
}

static bool check_paragraphs(const Study *study, const xmlNode *root, GError **error)
{
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (const xmlNode *node = root->children; node; node = node->next) {
        if (xml_is(node, "section"))
            g_ptr_array_add(ids, (void *)xml_attribute(node, "id"));
    }
    g_ptr_array_add(ids, nullptr);
    for (guint i = 0; i < study->paragraphs->len; i++) {
        const Paragraph *paragraph = &g_array_index(study->paragraphs, Paragraph, i);
        if (paragraph->section && !g_strv_contains((const char *const *)ids->pdata, paragraph->section)) {
            g_autofree char *advice = describe_choices(paragraph->section, (const char *const *)ids->pdata);
            return fail(error, "%s: the template has no section '%s'; %s", paragraph->origin,
                        paragraph->section, advice);
        }
    }
    return true;
}

/* A sentence may point to evidence that this template, or this input, does not have. */
static void drop_dead_links(const Document *document, GHashTable *ids)
{
    for (guint i = 0; i < document->sections->len; i++) {
        const GPtrArray *blocks = ((const Section *)document->sections->pdata[i])->blocks;
        for (guint at = 0; at < blocks->len; at++) {
            GArray *text = ((const Block *)blocks->pdata[at])->text;
            for (guint j = 0; j < text->len; j++) {
                Span *span = &g_array_index(text, Span, j);
                if (span->link && *span->link == '#' && !g_hash_table_contains(ids, span->link + 1))
                    span->link = nullptr;
            }
        }
    }
}

Document *report_build(Analysis *analysis, const Template *template, GError **error)
{
    const xmlNode *root = xmlDocGetRootElement(template->layout);
    if (!check_paragraphs(analysis->study, root, error))
        return nullptr;
    Document *document = document_new();
    View *view = document->source = view_new(analysis);
    document->free_source = (GDestroyNotify)view_unref;
    const char *title = layout_string(view, xml_attribute(root, "title"));
    document->title = title ? title : value_look_up(view, "title");
    document->subtitle = layout_string(view, xml_attribute(root, "subtitle"));
    document->logo = template->logo ? g_bytes_ref(template->logo) : nullptr;

    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    Filling filling = {view, document, .printed = printed,
                       .is_numbered = attribute_is(root, "numbered", "yes"), .ids = ids};
    for (const xmlNode *node = root->children; node; node = node->next) {
        if (!xml_is(node, "section") || !is_wanted(view, node))
            continue;
        const char *id = xml_attribute(node, "id"),
                   *heading = layout_string(view, xml_attribute(node, "title"));
        Section *section = document_add_section(document, id, heading ? heading : id);
        section->hides_title = attribute_is(node, "show-title", "no");
        section->medium = medium_of(node, MEDIUM_ANY);
        fill_section(&filling, node, section, document->sections->len == 1);
        if (section->blocks->len)
            g_hash_table_add(ids, (void *)section->id);
        else
            g_ptr_array_remove_index(document->sections, document->sections->len - 1);
    }
    drop_dead_links(document, ids);
    return document;
}

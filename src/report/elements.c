#include "report/elements.h"

#include "report/findings/findings.h"
#include "report/layout_text.h"

constexpr int USUAL_FINDINGS = 4;

static void add_text(Filling *filling, const xmlNode *element, BlockKind kind)
{
    if (!layout_text_append(filling->view, element, filling_add(filling, kind, nullptr)->text))
        g_ptr_array_remove_index(filling->blocks, filling->blocks->len - 1);
}

static BlockKind kind_of_style(const xmlNode *element, BlockKind usual)
{
    return attribute_is(element, "style", "lead")     ? BLOCK_LEAD
           : attribute_is(element, "style", "note")   ? BLOCK_NOTE
           : attribute_is(element, "style", "bullet") ? BLOCK_BULLET
           : attribute_is(element, "style", "plain")  ? BLOCK_PARAGRAPH
                                                      : usual;
}

static void fill_text(Filling *filling, const xmlNode *element)
{
    add_text(filling, element, kind_of_style(element, BLOCK_PARAGRAPH));
}

static void fill_heading(Filling *filling, const xmlNode *element)
{
    add_text(filling, element, BLOCK_HEADING);
}

static void fill_page_break(Filling *filling, const xmlNode *)
{
    filling_add(filling, BLOCK_PAGE_BREAK, nullptr);
}

static void fill_findings(Filling *filling, const xmlNode *element)
{
    int most = attribute_count(element, "top", USUAL_FINDINGS);
    findings_append(filling->view, most ? (guint)most : G_MAXINT,
                    filling_add(filling, kind_of_style(element, BLOCK_LEAD), nullptr)->text);
}

const Element elements[] = {
    {"text", fill_text, false, true, "style "},
    {"heading", fill_heading, false, true, ""},
    {"page-break", fill_page_break, false, false, ""},
    {"paragraphs", nullptr, false, false, ""}, /* only marks where the manifest's go */
    {"findings", fill_findings, true, false, "top style "},
    {"chart", fill_chart, true, true, "name metric top normalised vertical runs caption "},
    {"table", fill_table, true, true, "by columns print again top caption "},
    {"serial-phases", fill_serial_phases, true, true, "caption "},
    {"scaling", fill_scaling, true, false, "caption "},
    {"runs", fill_runs, true, false, "columns caption "},
    {"inlining", fill_inlining, true, false, ""},
    {"method", fill_method, true, false, ""},
    {"notices", fill_notices, true, false, "top "},
    {"glossary", fill_glossary, true, false, ""},
    {"names", fill_names, true, true, "caption "},
    {},
};

const Element *element_of(const xmlNode *node)
{
    for (const Element *element = elements; element->name; element++) {
        if (xml_is(node, element->name))
            return element;
    }
    return nullptr;
}

/* Fills a template's layout from an analysis. */
#pragma once

#include "analysis/analysis.h"
#include "base/xml.h"
#include "doc/document.h"

typedef struct {
    char *folder;
    Theme *theme;
    xmlDoc *layout; /* checked */
    GBytes *logo;   /* PNG, or nullptr */
} Template;

/* A bundled template's name, or a folder; nullptr is "default". */
Template *template_load(const char *name, GError **error);
void template_free(Template *template);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Template, template_free)

/* The analysis must outlive the document. */
Document *report_build(Analysis *analysis, const Template *template, GError **error);

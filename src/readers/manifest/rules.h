/* The manifest's elements that say how to analyse and show the runs. Each adds to the study. */
#pragma once

#include "readers/manifest/element.h"

void manifest_read_region(Manifest *manifest, const xmlNode *element);
void manifest_read_category(Manifest *manifest, const xmlNode *element);
void manifest_read_same(Manifest *manifest, const xmlNode *element);
void manifest_read_limit(Manifest *manifest, const xmlNode *element);
void manifest_read_flops(Manifest *manifest, const xmlNode *element);
void manifest_read_figure(Manifest *manifest, const xmlNode *element);
void manifest_read_paragraph(Manifest *manifest, const xmlNode *element);

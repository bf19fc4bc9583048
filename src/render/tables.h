/* A matrix as text for a terminal, a spreadsheet, a program or a paper. */
#pragma once

#include "doc/document.h"

#include <stdio.h>

typedef struct {
    const char *name; /* for --format */
    /* Data formats are tidy: every metric at full precision, a row for each run and item. The others have the
     * printed metrics, with the runs side by side. All stop after the shown rows. */
    bool is_data;
    void (*write)(FILE *out, const Matrix *matrix); /* the caller checks ferror */
} TableFormat;

/* text, csv, json, markdown and latex. Ends with a nullptr name. */
extern const TableFormat table_formats[];

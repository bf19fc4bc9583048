/* A site's small files for programs and other pages. Each function appends a whole file. */
#pragma once

#include "site/overview.h"

#define RUNS_HEADING "date,label,run,time,"
#define FUNCTIONS_HEADING "date,label,run,function,module,time,"

/* Atom, with an entry for each lasting change. */
void write_feed(GString *out, const Overview *overview);
/* SVG, with the latest verdict. */
void write_badge(GString *out, const Overview *overview);
/* HTML that leads on to the latest night's page. */
void write_latest(GString *out, const Overview *overview);
void write_runs_csv(GString *out, const Overview *overview);
void write_functions_csv(GString *out, const Overview *overview);

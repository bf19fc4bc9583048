/* The charts of a site's front page. */
#pragma once

#include "doc/chart.h"
#include "site/overview.h"

/* The whole time of the first runs that share a unit, over all nights. */
Chart *chart_of_all_runs(const Overview *overview);
/* One run's whole time, with its level between changes. */
Chart *chart_of_run(const RunHistory *run);
Chart *chart_of_functions(const RunHistory *run);
Chart *chart_of_categories(const RunHistory *run);

/* The last two show this many nights at most. */
constexpr int RECENT_NIGHTS = 120;

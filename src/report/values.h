/* The values that a layout can put into its text as ${name}, and test with `if` and `unless`. */
#pragma once

#include "report/view.h"

/* Fails, with the choices, on a name that no study has. */
bool value_check_name(const char *name, GError **error);
/* Text that the view owns; nullptr where this study has no such value. */
const char *value_look_up(View *view, const char *name);

/* A run's fact: the manifest's, else its first repeat's. nullptr if neither has it. */
const char *run_fact(const Analysis *analysis, guint run, const char *key);

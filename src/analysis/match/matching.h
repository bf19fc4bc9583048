/* Decides which functions of different profiles are the same code, and their module, region and category. */
#pragma once

#include "analysis/items.h"
#include "model/study.h"

typedef struct Matching Matching;

/* Follows the study's rules, `exact_names` and `inlined`. The study must outlive it. */
Matching *matching_new(const Study *study);
void matching_free(Matching *matching);

/* The profile to take figures from, counting through each run's repeats in turn. It is the study's own, or a
 * copy with the same events and threads in which inlined code's cost has moved to its source function. */
const Profile *matching_profile(const Matching *matching, guint profile);

/* For LEVEL_FUNCTION, LEVEL_MODULE, LEVEL_REGION and LEVEL_CATEGORY; made on first use. Every function has an
 * item, and the members of one function item share their region and category. They share their module
 * too, unless <same> joined them or one run names no modules. */
const Grouping *matching_grouping(Matching *matching, Level level);

/* Text that is the same for the same code in separate analyses, as far as lines, executables' names, library
 * versions and compilers go. For the four levels above. The caller frees it. */
char *matching_lasting_key(Matching *matching, Level level, guint32 item);

/* Sentences about what matching did that the reader should know. */
const GPtrArray *matching_notices(const Matching *matching);

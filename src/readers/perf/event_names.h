/* perf's names for events, such as "cpu_core/cycles/Pu". The caller frees each result. */
#pragma once

/* "cycles:Pu": without the kind of core, so that the events of a hybrid processor's cores are one. */
char *event_name_for_all_cores(const char *name);
/* "cycles": what is counted, without modifiers and terms. */
char *event_name_counted(const char *name);

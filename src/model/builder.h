/* Every reader feeds a builder, which makes the profile. It copies and scrubs all text. Calls that return an
 * id give the same id for the same arguments; they hash, so a hot loop keeps the id. */
#pragma once

#include "model/profile.h"

typedef struct Builder Builder;

Builder *builder_new(void);
void builder_free(Builder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Builder, builder_free)
/* Frees the builder. */
Profile *builder_finish(Builder *builder);

/* The profile so far. A reader sets its plain fields and those of its modules, functions, threads and events
 * directly, with strings from builder_text. Pointers into its arrays last until the next addition. */
Profile *builder_profile(Builder *builder);
/* A scrubbed copy that the profile owns, one for equal texts. nullptr for nullptr. */
const char *builder_text(Builder *builder, const char *text);

/* Told apart by name; the first kind stays. */
guint32 builder_event(Builder *builder, EventKind kind);
/* `path` is nullptr where the input has no modules. */
guint32 builder_module(Builder *builder, const char *path);
/* `name` is nullptr for nameless code. `id` may be nullptr. */
guint32 builder_function(Builder *builder, guint32 module, const char *name, const char *id);
/* Where the function begins. The first position that is given stays. */
void builder_locate(Builder *builder, guint32 function, const char *file, guint32 line);
/* Lines that the function's code comes from. Ranges may repeat and overlap. */
void builder_add_range(Builder *builder, guint32 function, const char *file, guint32 first, guint32 last);
/* `host` may be nullptr. */
guint32 builder_thread(Builder *builder, const char *host, gint64 process, gint64 id);
/* `site.file` must come from builder_text, or be nullptr. */
guint32 builder_site(Builder *builder, Site site);
/* `parent` is NONE for a root. */
guint32 builder_frame(Builder *builder, guint32 parent, guint32 function);

/* Own cost. `thread` is NONE where the input has no threads. */
void builder_add_cost(Builder *builder, guint32 event, guint32 thread, guint32 function, double cost);
/* Own cost of the stack that ends in `frame`: builder_add_cost for its function, and the stack too. */
void builder_add_stack(Builder *builder, guint32 event, guint32 thread, guint32 frame, double cost);
/* The line of cost that is also added with one of the two above, to the site's host. */
void builder_add_line(Builder *builder, guint32 event, guint32 thread, guint32 site, double cost);
void builder_add_samples(Builder *builder, guint32 event, guint32 function, double count);
void builder_add_wall(Builder *builder, guint32 event, guint32 function, double seconds);
void builder_add_call(Builder *builder, guint32 event, Call call);
/* A run-level figure that the input stores. ABSENT is ignored; a second value is added to the first. */
void builder_store(Builder *builder, guint32 event, guint32 function, Measure measure, double value);

/* The first value of a key stays. nullptr and "" are ignored. Never pass a host, login, environment variable
 * or the command's arguments. */
void builder_add_fact(Builder *builder, const char *key, const char *value);
/* A whole sentence. Repeats are dropped. */
void builder_add_notice(Builder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a part (a rank) of the same execution, and frees it. */
void builder_merge(Builder *builder, Profile *part);

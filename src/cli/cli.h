/* What the commands share. Only this folder prints or exits. */
#pragma once

#include "analysis/analysis.h"
#include "readers/reader.h"

typedef enum { STATUS_DONE, STATUS_REGRESSION, STATUS_BAD_INPUT, STATUS_UNDECIDED } Status;

/* One run of a command. It starts with the arguments, and owns whatever is put into it. */
typedef struct {
    const struct Command *command;
    char **arguments; /* after cli_parse, those that are no option */
    Settings settings;
    char *title, *baseline, *metric, *template_name;
    char **symbol_paths;
    Study *study;
    Analysis *analysis;
} Invocation;

typedef struct Command {
    const char *name, *usage, *summary;
    /* Sets `error` if, and only if, it returns STATUS_BAD_INPUT. */
    Status (*run)(Invocation *invocation, GError **error);
} Command;

/* Which of the shared options a command takes. */
typedef enum {
    OPTIONS_LOADING = 1 << 0,   /* --symbols, --jobs, --quiet */
    OPTIONS_COMPARING = 1 << 1, /* --baseline, --metric, --exact-names, --inlined, --scaling */
    OPTIONS_SHOWING = 1 << 2,   /* --title, --template, --top */
    OPTIONS_ALL = (1 << 3) - 1,
} SharedOptions;

/* Parses the shared options and `own`, and answers --help, which ends with `more_help`. Both may be nullptr.
 * Declare text options as G_OPTION_ARG_FILENAME, which takes the bytes as they are in every locale. */
bool cli_parse(Invocation *invocation, SharedOptions shared, const GOptionEntry *own, const char *more_help,
               GError **error);
/* The position of an option's value among the nullptr-terminated choices, in any letter case; else -1. */
int cli_choose(const char *option, const char *value, const char *const *choices, GError **error);

/* Loads the arguments into `study`, makes `analysis` and prints its notices. */
bool cli_analyse(Invocation *invocation, Needs needs, GError **error);

/* To standard error, unless the user asked for quiet. */
void cli_note(const Invocation *invocation, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Replaces a file whole, unless it is one of the study's inputs. */
bool cli_write(const Invocation *invocation, const char *path, GBytes *content, GError **error);
void cli_clear(Invocation *invocation);

#include "readers/tau/row.h"

#define SAMPLE_MARK "[SAMPLE] "
#define OPENMP_LOCATION "[OpenMP location: file:"

static const char *const sampled_rows[] = {"[SAMPLE]",  "[CONTEXT]",  "[UNWIND]",
                                           "[SUMMARY]", "[CALLSITE]", nullptr};

/* These time the program's own code in a construct; its entry, exit and barriers are the runtime's. */
static const char *const openmp_bodies[] = {"body)",        "begin/end)",  "OpenMP_Implicit_Task",
                                            "OpenMP_Work_", "OpenMP_Task", nullptr};

SourceRange row_parse_place(const char *name, char **path)
{
    const char *braces = strstr(name, "[{"), *openmp = strstr(name, OPENMP_LOCATION);
    const char *file = braces ? braces + 2 : openmp ? openmp + strlen(OPENMP_LOCATION) : nullptr;
    const char *end = file ? strstr(file, braces ? "} {" : " <") : nullptr;
    if (!end)
        return (SourceRange){};
    char *rest = nullptr;
    guint32 first = (guint32)g_ascii_strtoull(end + (braces ? 3 : 2), &rest, 10);
    const char *second = strstr(rest, braces ? "-{" : ", ");
    *path = g_strndup(file, (gsize)(end - file));
    return (SourceRange){*path, first, second ? (guint32)g_ascii_strtoull(second + 2, nullptr, 10) : first};
}

static bool is_in_group(const Row *row, const char *group)
{
    for (const char *at = strstr(row->groups, group); at; at = strstr(at + 1, group)) {
        if (at > row->groups && strchr("\" |", at[-1]) && strchr("\" |", at[strlen(group)]))
            return true;
    }
    return false;
}

static bool holds_any(const char *text, const char *const *marks)
{
    while (*marks && !strstr(text, *marks))
        marks++;
    return *marks != nullptr;
}

Category row_category(const Row *row)
{
    if (is_in_group(row, "OpenMP") || is_in_group(row, "TAU_OPENMP"))
        return holds_any(row->name, openmp_bodies) ? CATEGORY_APPLICATION : CATEGORY_OPENMP;
    return is_in_group(row, "MPI")      ? CATEGORY_MPI
           : is_in_group(row, "TAU_IO") ? CATEGORY_IO
                                        : CATEGORY_UNSTATED;
}

static RowKind kind_of(const Row *row)
{
    bool is_path = strstr(row->name, TAU_PATH_ARROW) != nullptr;
    if (!is_path && g_str_has_prefix(row->name, SAMPLE_MARK))
        return ROW_SAMPLE;
    if (holds_any(row->name, sampled_rows) || is_in_group(row, "TAU_PARAM"))
        return ROW_REPETITION;
    return is_path ? ROW_PATH : ROW_TIMER;
}

bool row_parse(char *line, Row *row)
{
    char *groups = g_strrstr(line, " GROUP=\"");
    row->groups = groups ? groups + 1 : "";
    if (groups)
        *groups = '\0';
    char *end = strrchr(line, '"');
    if (*line != '"' || end == line)
        return false;
    *end = '\0';
    row->name = line + 1;
    double subroutines = 0, *fields[] = {&row->calls, &subroutines, &row->exclusive, &row->inclusive};
    const char *at = end + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        at += strspn(at, " \t");
        if (!number_scan(&at, fields[i]) || fabs(*fields[i]) > 1e100 || (*at != ' ' && *at != '\t'))
            return false;
    }
    row->kind = kind_of(row);
    row->name += row->kind == ROW_SAMPLE ? strlen(SAMPLE_MARK) : 0;
    return true;
}

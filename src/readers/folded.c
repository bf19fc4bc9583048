/* Reads folded stacks, the input of flame graphs: lines of "outermost;...;innermost count". */
#include "base/error.h"
#include "readers/reader.h"
#include "readers/units.h"

typedef struct {
    Builder *builder;
    guint32 event, module;
    bool with_stacks;
    GString *last_stack; /* the files are mostly sorted, so a stack begins as the last one did */
    GArray *last_frames;
} Folded;

/* Names hold blanks, so the count is what follows the last. Returns the length of the stack, or 0. */
static size_t split_count(const char *line, double *count)
{
    const char *end = line + strlen(line);
    while (end > line && !g_ascii_isspace(end[-1]))
        end--;
    if (!number_parse(end, count) || *count < 0)
        return 0;
    while (end > line && g_ascii_isspace(end[-1]))
        end--;
    return (size_t)(end - line);
}

/* Rust's array types, such as [u8; 32], hold a semicolon. */
static size_t name_length(const char *name)
{
    const char *end = strchrnul(name, ';');
    while (*end && end[1] == ' ' && g_ascii_isdigit(end[2]) && end[2 + strspn(end + 2, "0123456789")] == ']')
        end = strchrnul(end + 1, ';');
    return (size_t)(end - name);
}

static guint32 function_of(Folded *folded, char *name)
{
    guint32 function = builder_function(folded->builder, folded->module, g_strstrip(name), nullptr);
    if (g_str_has_suffix(name, "_[k]"))
        profile_function(builder_profile(folded->builder), function)->category = CATEGORY_KERNEL;
    return function;
}

static void add_stack(Folded *folded, char *stack, double count)
{
    size_t shared = 0;
    while (stack[shared] && stack[shared] == folded->last_stack->str[shared])
        shared++;
    g_string_assign(folded->last_stack, stack);
    guint32 frame = NONE;
    guint depth = 0;
    for (char *name = stack, *next; name; name = next, depth++) {
        char *end = name + name_length(name);
        next = *end && end[1] ? end + 1 : nullptr;
        *end = '\0';
        if (!folded->with_stacks && !next)
            builder_add_cost(folded->builder, folded->event, NONE, function_of(folded, name), count);
        if (!folded->with_stacks)
            continue;
        if (end + 1 >= stack + shared || end[1] == ' ' || depth >= folded->last_frames->len) {
            guint32 added = builder_frame(folded->builder, frame, function_of(folded, name));
            g_array_append_val(g_array_set_size(folded->last_frames, depth), added);
        }
        frame = g_array_index(folded->last_frames, guint32, depth);
    }
    if (folded->with_stacks)
        builder_add_stack(folded->builder, folded->event, NONE, frame, count);
}

static bool is_skipped(const char *line)
{
    return !*line || (line[0] == '#' && (!line[1] || line[1] == ' '));
}

static bool load_file(Load *load, Input *input, GError **error)
{
    Builder *builder = load_begin_profile(load);
    g_autoptr(GString) last_stack = g_string_new(nullptr);
    g_autoptr(GArray) last_frames = g_array_new(false, false, sizeof(guint32));
    Folded folded = {builder,
                     builder_event(builder, unit_event("samples", load->options->unit)),
                     builder_module(builder, nullptr),
                     (load->options->needs & NEED_STACKS) != 0,
                     last_stack,
                     last_frames};
    guint64 stack_count = 0, paired_count = 0;
    for (char *line; (line = input_line(input, nullptr));) {
        if (is_skipped(g_strchomp(line)))
            continue;
        double count = 0, other_count = 0;
        size_t length = split_count(line, &count);
        if (!length)
            return input_fail(
                input, error,
                "a folded stack must end with a blank and its count, as in 'main;solve 12'; correct "
                "the line, or copy the file again if it is cut short");
        line[length] = '\0';
        stack_count++;
        paired_count += split_count(line, &other_count) > 0;
        add_stack(&folded, line, count);
    }
    if (stack_count > 1 && paired_count == stack_count)
        return fail_at_line(
            error, input_path(input), 0,
            "every stack has two counts, as difffolded writes them; give the two original files");
    return true;
}

/* One stack with a semicolon is enough. Without any, every line must end with a count. */
static bool probe_file(const char *head, size_t size)
{
    if (strlen(head) != size)
        return false;
    g_auto(GStrv) lines = g_strsplit(head, "\n", -1);
    bool is_cut_off = size == PROBE_SIZE, has_stack = false;
    for (char **line = lines; *line; line++) {
        double count = 0;
        if (is_skipped(g_strchomp(*line)))
            continue;
        if (is_cut_off && !line[1])
            return has_stack || strchr(*line, ';');
        if (!split_count(*line, &count))
            return false;
        if (strchr(*line, ';'))
            return true;
        has_stack = true;
    }
    return has_stack;
}

const Reader folded_reader = {.name = "folded stacks", .probe_file = probe_file, .load_file = load_file};

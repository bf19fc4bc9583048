#include "readers/callgrind/callgrind.h"

#define UNKNOWN_NAME "???"

typedef enum { NAME_OBJECT, NAME_FILE, NAME_FUNCTION, NAME_KIND_COUNT } NameKind;

typedef struct Name Name;
struct Name {
    const char *text;          /* nullptr where unknown */
    guint32 id;                /* the module or function that it last stood for, or NONE */
    const Name *object, *file; /* a function's, at that time */
    guint32 first, last;       /* a file's lines in the current function; 0 if none */
};

typedef enum {
    SET_OBJECT,
    SET_FILE,
    SET_INLINED_FILE,
    SET_FUNCTION,
    SET_CALLED_OBJECT,
    SET_CALLED_FILE,
    SET_CALLED_FUNCTION,
    SET_NOTHING,
} Setting;

static const struct {
    [[gnu::nonstring]] char key[4];
    NameKind kind;
    Setting setting;
} name_keys[] = {
    {"cfn", NAME_FUNCTION, SET_CALLED_FUNCTION},
    {"cfi", NAME_FILE, SET_CALLED_FILE},
    {"cob", NAME_OBJECT, SET_CALLED_OBJECT},
    {"fi", NAME_FILE, SET_INLINED_FILE},
    {"fe", NAME_FILE, SET_INLINED_FILE},
    {"fn", NAME_FUNCTION, SET_FUNCTION},
    {"fl", NAME_FILE, SET_FILE},
    {"ob", NAME_OBJECT, SET_OBJECT},
    {"cfl", NAME_FILE, SET_CALLED_FILE},
    {"jfi", NAME_FILE, SET_NOTHING},
    {"jfn", NAME_FUNCTION, SET_NOTHING},
    {"frfn", NAME_FUNCTION, SET_NOTHING},
};

typedef struct {
    CallgrindHeader *header;
    Builder *builder;
    GHashTable *by_text[NAME_KIND_COUNT], *by_number[NAME_KIND_COUNT];
    GStringChunk *strings;
    Name *current[SET_NOTHING + 1];
    Name *code_file; /* of the cost lines that follow */
    bool has_function_files;

    guint32 function, thread;
    bool is_located;
    guint64 positions[CALLGRIND_MOST_POSITIONS];
    guint32 callee; /* of the next cost line; NONE if that is own cost */
    double call_count;

    /* The current function's, until another begins. */
    double costs[CALLGRIND_MOST_EVENTS];
    GPtrArray *files;
    GArray *located_weights; /* for cachegrind, by function: how well its file was chosen */
} Body;

static Name *name_of_text(Body *body, NameKind kind, char *text)
{
    Name *name = g_hash_table_lookup(body->by_text[kind], g_strchomp(text));
    if (name)
        return name;
    char *copy = g_string_chunk_insert(body->strings, text);
    name = g_new0(Name, 1);
    name->id = NONE;
    if (*text && !g_str_equal(text, UNKNOWN_NAME))
        name->text = kind == NAME_FILE ? builder_text(body->builder, text) : copy;
    g_hash_table_insert(body->by_text[kind], copy, name);
    return name;
}

/* "(7) text" defines number 7, and "(7)" uses it. nullptr for a number that was never defined. */
static Name *read_name(Body *body, NameKind kind, char *text)
{
    while (*text == ' ')
        text++;
    char *end = text + 1;
    gsize number = 0;
    for (; *text == '(' && g_ascii_isdigit(*end); end++)
        number = number * 10 + (gsize)(*end - '0');
    if (*text != '(' || end == text + 1 || *end != ')')
        return name_of_text(body, kind, text);
    for (end++; *end == ' ' || *end == '\t';)
        end++;
    if (!*end)
        return g_hash_table_lookup(body->by_number[kind], GSIZE_TO_POINTER(number));
    Name *name = name_of_text(body, kind, end);
    g_hash_table_insert(body->by_number[kind], GSIZE_TO_POINTER(number), name);
    return name;
}

static guint32 module_of(Body *body, Name *object)
{
    if (!object)
        return builder_module(body->builder, nullptr);
    if (object->id == NONE)
        object->id = builder_module(body->builder, object->text ? object->text : "[unknown]");
    return object->id;
}

/* The file is the id, so that static namesakes stay apart in whichever thread's file they come first. */
static guint32 function_of(Body *body, Name *name, Name *object, const Name *file)
{
    if (callgrind_is_cachegrind(body->header))
        file = nullptr;
    if (name->id == NONE || name->object != object || name->file != file) {
        name->id =
            builder_function(body->builder, module_of(body, object), name->text, file ? file->text : nullptr);
        name->object = object;
        name->file = file;
    }
    return name->id;
}

/* Cachegrind lists a function under each file that has code in it. Its own is the one that is no header and
 * spans most lines. */
static void locate_by_span(Body *body, const Name *file)
{
    if (body->function >= body->located_weights->len)
        g_array_set_size(body->located_weights, body->function + 1);
    const char *extension = strrchr(file->text, '.');
    bool is_header = !extension || strchr(extension, '/') || g_ascii_tolower(extension[1]) == 'h';
    double weight = (is_header ? 1 : G_MAXUINT32) + (double)(file->last - file->first);
    double *best = &g_array_index(body->located_weights, double, body->function);
    if (weight <= *best)
        return;
    *best = weight;
    profile_function(builder_profile(body->builder), body->function)->file = nullptr;
    builder_locate(body->builder, body->function, file->text, file->first);
}

static void end_function(Body *body)
{
    const CallgrindHeader *header = body->header;
    for (guint i = 0; i < body->files->len; i++) {
        Name *file = body->files->pdata[i];
        builder_add_range(body->builder, body->function, file->text, file->first, file->last);
        if (callgrind_is_cachegrind(header))
            locate_by_span(body, file);
        file->first = file->last = 0;
    }
    g_ptr_array_set_size(body->files, 0);
    for (guint i = 0; i < header->event_count; i++) {
        if (body->costs[i] > 0)
            builder_add_cost(body->builder, header->events[i], body->thread, body->function, body->costs[i]);
        body->costs[i] = 0;
    }
    body->function = NONE;
}

static void begin_function(Body *body)
{
    const CallgrindHeader *header = body->header;
    body->function =
        function_of(body, body->current[SET_FUNCTION], body->current[SET_OBJECT], body->current[SET_FILE]);
    body->thread =
        header->thread ? builder_thread(body->builder, nullptr, header->process, header->thread) : NONE;
    body->is_located = callgrind_is_cachegrind(header) || !body->current[SET_FUNCTION]->text;
}

static void apply_name(Body *body, Setting setting, Name *name)
{
    if (setting == SET_FUNCTION) {
        end_function(body);
        /* Some writers have "fi=" where "fl=" belongs. */
        if (!body->has_function_files)
            body->current[SET_FILE] = body->code_file;
        body->code_file = body->current[SET_FILE];
    }
    if (setting == SET_FILE || setting == SET_INLINED_FILE)
        body->code_file = name;
    body->has_function_files |= setting == SET_FILE;
    body->current[setting] = name;
}

static bool read_call(Body *body, const char *text, GError **error)
{
    Name **current = body->current;
    text += strspn(text, " ");
    if (!current[SET_CALLED_FUNCTION] || !number_scan(&text, &body->call_count))
        return input_fail(body->header->input, error, "'calls=' needs a count, and a 'cfn=' before it");
    body->callee = function_of(body, current[SET_CALLED_FUNCTION],
                               current[current[SET_CALLED_OBJECT] ? SET_CALLED_OBJECT : SET_OBJECT],
                               current[SET_CALLED_FILE] ? current[SET_CALLED_FILE] : body->code_file);
    current[SET_CALLED_OBJECT] = current[SET_CALLED_FILE] = nullptr;
    return true;
}

static bool read_named_line(Body *body, char *line, GError **error)
{
    size_t length = 0;
    while (g_ascii_isalnum(line[length]) || line[length] == '_')
        length++;
    char separator = line[length], *value = line + length + 1;
    line[length] = '\0';
    if (separator == ':') {
        end_function(body);
        return !callgrind_is_header_key(line, length) ||
               callgrind_read_header_line(body->header, line, value, error);
    }
    char key[sizeof name_keys[0].key] = {};
    memcpy(key, line, length <= sizeof key ? length : 0);
    for (size_t i = 0; separator == '=' && i < G_N_ELEMENTS(name_keys); i++) {
        if (memcmp(key, name_keys[i].key, sizeof key) != 0)
            continue;
        Name *name = read_name(body, name_keys[i].kind, value);
        if (!name)
            return input_fail(body->header->input, error,
                              "the name %.20s was never defined; the file is damaged, so copy it again",
                              value);
        apply_name(body, name_keys[i].setting, name);
        return true;
    }
    if (separator == '=' && g_str_equal(line, "calls"))
        return read_call(body, value, error);
    if (separator == '=' &&
        (g_str_equal(line, "jump") || g_str_equal(line, "jcnd") || g_str_equal(line, "rec")))
        return true;
    return input_fail(body->header->input, error,
                      "this is no line of a callgrind file; it is damaged or cut, so copy it again");
}

/* Decimal or hexadecimal, and the blanks after it. nullptr if there is no number. */
static inline const char *scan_integer(const char *at, guint64 *value)
{
    const char *start = at;
    guint64 number = 0;
    if (at[0] == '0' && at[1] == 'x') {
        for (start = at += 2; g_ascii_isxdigit(*at); at++)
            number = number * 16 + (guint64)(*at <= '9' ? *at - '0' : (*at | 0x20) - 'a' + 10);
    } else {
        for (; *at >= '0' && *at <= '9'; at++)
            number = number * 10 + (guint64)(*at - '0');
    }
    if (at == start || (*at && *at != ' ' && *at != '\t'))
        return nullptr;
    while (*at == ' ' || *at == '\t')
        at++;
    *value = number;
    return at;
}

/* Old cachegrind writes a dot for 0, and Xdebug writes freed memory, its second event, as a negative cost. */
static inline const char *scan_cost(const char *at, bool may_be_negative, guint64 *cost)
{
    guint64 ignored = 0;
    if (*at == '.')
        return at + 1 + strspn(at + 1, " \t");
    return *at == '-' && may_be_negative ? scan_integer(at + 1, &ignored) : scan_integer(at, cost);
}

static const char *scan_positions(Body *body, const char *at)
{
    for (guint i = 0; at && i < body->header->position_count; i++) {
        char sign = *at;
        guint64 value = 0, *position = &body->positions[i];
        if (sign == '*') {
            for (at++; *at == ' ' || *at == '\t';)
                at++;
            continue;
        }
        at = scan_integer(at + (sign == '+' || sign == '-'), &value);
        *position = sign == '+' ? *position + value : sign == '-' ? *position - value : value;
    }
    return at;
}

/* Notes the line as part of the function. Returns its site, or NONE if lines are unknown or not wanted. */
static guint32 note_source_line(Body *body)
{
    const CallgrindHeader *header = body->header;
    Name *file = body->code_file;
    guint64 position = header->line_position == NONE ? 0 : body->positions[header->line_position];
    if (!file || !file->text || !position || position > G_MAXINT32)
        return NONE;
    guint32 line = (guint32)position;
    if (!body->is_located && file == body->current[SET_FILE]) {
        builder_locate(body->builder, body->function, file->text, line);
        body->is_located = true;
    }
    if (!file->first)
        g_ptr_array_add(body->files, file);
    file->first = file->first ? MIN(file->first, line) : line;
    file->last = MAX(file->last, line);
    if (!(header->options->needs & NEED_LINES) || body->callee != NONE)
        return NONE;
    return builder_site(body->builder, (Site){file->text, line, body->function, NONE});
}

static bool read_cost_line(Body *body, const char *at, GError **error)
{
    CallgrindHeader *header = body->header;
    if (!header->event_count || !body->current[SET_FUNCTION])
        return input_fail(header->input, error,
                          "a cost comes before 'events:' or 'fn='; the file is damaged");
    if (body->function == NONE)
        begin_function(body);
    header->is_closed = false;
    at = scan_positions(body, at);
    guint32 site = at && *at ? note_source_line(body) : NONE;
    for (guint i = 0; at && *at && i < header->event_count; i++) {
        guint64 count = 0;
        at = scan_cost(at, i > 0 && header->has_preamble, &count);
        if (!count)
            continue;
        if (body->callee != NONE) {
            builder_add_call(body->builder, header->events[i],
                             (Call){body->function, body->callee, (double)count, body->call_count});
            continue;
        }
        body->costs[i] += (double)count;
        header->cost += i ? 0 : (double)count;
        if (site != NONE)
            builder_add_line(body->builder, header->events[i], body->thread, site, (double)count);
    }
    body->callee = NONE;
    return (at && (!*at || header->skips_events)) ||
           input_fail(
               header->input, error,
               "the line should hold a position and a cost for each event, none negative; copy the file "
               "again, and give two profiles rather than their difference");
}

static bool read_line(Body *body, char *line, GError **error)
{
    while (*line == ' ' || *line == '\t')
        line++;
    if (g_ascii_isdigit(*line) || *line == '+' || *line == '-' || *line == '*')
        return read_cost_line(body, line, error);
    /* Xdebug puts a line of "====" before each appended profile. */
    if (!*line || *line == '#' || *line == '=')
        return true;
    if (body->callee != NONE)
        return input_fail(body->header->input, error,
                          "the call before this line has no cost; the file is damaged");
    return read_named_line(body, line, error);
}

bool callgrind_read_lines(CallgrindHeader *header, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(64 << 10);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GArray) weights = g_array_new(false, true, sizeof(double));
    Body body = {.header = header,
                 .builder = header->builder,
                 .strings = strings,
                 .function = NONE,
                 .callee = NONE,
                 .files = files,
                 .located_weights = weights};
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        body.by_text[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
        body.by_number[kind] = g_hash_table_new(nullptr, nullptr);
    }
    bool is_read = true;
    for (char *line; is_read && (line = input_line(header->input, nullptr));)
        is_read = read_line(&body, line, error);
    end_function(&body);
    if (is_read && body.callee != NONE)
        is_read = input_fail(header->input, error,
                             "the file ends within a call, so it is cut short; copy it again");
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        g_hash_table_unref(body.by_text[kind]);
        g_hash_table_unref(body.by_number[kind]);
    }
    return is_read;
}

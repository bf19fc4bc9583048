#include "readers/perf/script_line.h"

#include <string.h>

#define BLANKS " \t"
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"

/* A command has at most 15 characters, so a sample's fields end within this many words. */
constexpr int MOST_WORDS = 16;

static Field word_at(const char *text)
{
    text += strspn(text, BLANKS);
    return (Field){text, strcspn(text, BLANKS)};
}

static Field word_after(Field word)
{
    return word_at(word.start + word.length);
}

static bool is_made_of(Field word, const char *characters)
{
    return word.length && strspn(word.start, characters) == word.length;
}

static bool is_label(Field word)
{
    return word.length > 1 && word.start[word.length - 1] == ':';
}

static bool is_time(Field word)
{
    return is_label(word) && strspn(word.start, DIGITS ".") == word.length - 1 &&
           memchr(word.start, '.', word.length);
}

static bool is_processor(Field word)
{
    return word.length > 2 && *word.start == '[' && strspn(word.start + 1, DIGITS "-") == word.length - 2;
}

static bool is_thread(Field word)
{
    return is_made_of(word, DIGITS "/-") && g_ascii_isdigit(word.start[word.length - 1]);
}

static guint64 parse_time(Field word)
{
    char *at = nullptr;
    guint64 time = g_ascii_strtoull(word.start, &at, 10);
    at++;
    for (int place = 0; place < 9; place++)
        time = 10 * time + (g_ascii_isdigit(*at) ? (guint64)(*at++ - '0') : 0);
    return time > G_MAXINT64 ? 0 : time;
}

static void take_period(SampleLine *sample, Field word)
{
    sample->has_period = true;
    sample->period = g_ascii_strtoull(word.start, nullptr, 10);
}

/* A lone number is the thread's. */
static void parse_identity(SampleLine *sample, const Field *words, guint count)
{
    count -= count && is_processor(words[count - 1]);
    sample->has_thread = count && is_thread(words[count - 1]);
    if (sample->has_thread) {
        char *slash = nullptr;
        gint64 first = g_ascii_strtoll(words[--count].start, &slash, 10);
        sample->process = *slash == '/' ? first : 0;
        sample->thread = *slash == '/' ? g_ascii_strtoll(slash + 1, nullptr, 10) : first;
    }
    if (count)
        sample->command = (Field){words[0].start, (size_t)(words[count - 1].start - words[0].start) +
                                                      words[count - 1].length};
}

/* An address can be all digits too, but a symbol follows it, and not an event or another address. */
static bool is_period(Field word)
{
    Field next = word_after(word);
    return is_made_of(word, DIGITS) &&
           (!next.length || is_label(next) ||
            (is_made_of(next, HEX_DIGITS) && word_after(next).length && *word_after(next).start != '('));
}

bool script_parse_sample(const char *line, SampleLine *sample)
{
    Field words[MOST_WORDS], word = word_at(line);
    guint count = 0;
    for (; word.length && !is_time(word); word = word_after(word)) {
        bool is_event =
            count && is_label(word) && (is_thread(words[count - 1]) || is_processor(words[count - 1]));
        if (is_event && !is_time(word_after(word_after(word))))
            break;
        if (count == MOST_WORDS)
            return false;
        words[count++] = word;
    }
    *sample = (SampleLine){.is_certain = word.length > 0};
    if (is_time(word)) {
        sample->time = parse_time(word);
        word = word_after(word);
        if (is_period(word)) {
            take_period(sample, word);
            word = word_after(word);
        }
    } else if (count > 1 && is_made_of(words[count - 1], DIGITS) &&
               (is_thread(words[count - 2]) || is_processor(words[count - 2]))) {
        take_period(sample, words[--count]);
    }
    if (is_label(word)) {
        sample->event = (Field){word.start, word.length - 1};
        word = word_after(word);
    }
    sample->rest = word.start;
    parse_identity(sample, words, count);
    return sample->has_thread || sample->time;
}

/* Symbols and paths both hold blanks and parentheses, so the module is found from the right. */
static const char *find_module(const char *start, const char *end)
{
    int depth = 0;
    for (const char *at = end - 1; at >= start && end[-1] == ')'; at--) {
        depth += (*at == ')') - (*at == '(');
        if (!depth)
            return at == start || at[-1] == ' ' ? at : nullptr;
    }
    return nullptr;
}

static Field trimmed(const char *start, const char *end)
{
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    return (Field){start, (size_t)(end - start)};
}

static Field without_offset(Field symbol)
{
    const char *mark = symbol.start + symbol.length;
    while (mark > symbol.start && g_ascii_isxdigit(mark[-1]))
        mark--;
    if (mark - symbol.start > 3 && strncmp(mark - 3, "+0x", 3) == 0)
        symbol.length = (size_t)(mark - 3 - symbol.start);
    return symbol;
}

bool script_parse_frame(const char *line, FrameLine *frame)
{
    Field address = word_at(line);
    if (!is_made_of(address, HEX_DIGITS))
        return false;
    const char *start = address.start + address.length;
    start += strspn(start, BLANKS);
    const char *end = start + trimmed(start, start + strlen(start)).length;
    const char *module = find_module(start, end);
    *frame = (FrameLine){g_ascii_strtoull(address.start, nullptr, 16),
                         without_offset(trimmed(start, module ? module : end)),
                         .is_inlined = module && g_str_has_prefix(module, "(inlined)")};
    if (module && !frame->is_inlined)
        frame->module = (Field){module + 1, (size_t)(end - module - 2)};
    return true;
}

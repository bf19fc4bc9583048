#include "base/input.h"

#include "base/decoder.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

constexpr int CHUNK = 64 << 10;
constexpr int LONGEST_LINE = 64 << 20;
constexpr int LARGEST_BUFFER = 1 << 30;

struct Input {
    char *path;
    int fd;         /* -1 for memory */
    GBytes *memory; /* the source, where there is no file */
    guint64 source_offset;
    gint64 size;

    Decoder *decoder;
    guint8 *packed_bytes;
    Cursor packed;

    char *buffer; /* unread bytes are [start, end) */
    size_t start, end, capacity;
    guint64 buffer_offset;
    bool ended;

    guint64 line_number;
    bool line_is_open;
    GError *error;
};

static size_t read_source(Input *input, void *bytes, size_t room)
{
    if (input->memory) {
        size_t size = 0;
        const char *data = g_bytes_get_data(input->memory, &size);
        size_t count = MIN(room, size - input->source_offset);
        if (count)
            memcpy(bytes, data + input->source_offset, count);
        input->source_offset += count;
        return count;
    }
    gssize count = TEMP_FAILURE_RETRY(read(input->fd, bytes, room));
    if (count < 0)
        return (size_t)fail_with_errno(&input->error, input->path, "read");
    input->source_offset += (guint64)count;
    return (size_t)count;
}

static size_t refuse_packed(Input *input, const char *cause)
{
    if (!input->error)
        fail_at_offset(&input->error, input->path, input->source_offset - cursor_left(&input->packed), "%s",
                       cause);
    return 0;
}

static size_t read_unpacked(Input *input, void *bytes, size_t room)
{
    for (;;) {
        gssize count = decoder_run(input->decoder, &input->packed, bytes, MIN(room, 16 * CHUNK));
        if (count < 0)
            return refuse_packed(input, "the compressed data is damaged; copy the file again");
        if (decoder_is_past_limit(input->decoder))
            return refuse_packed(input, DECODER_LIMIT_TEXT "; unpack it first if that is right");
        if (count > 0)
            return (size_t)count;
        if (cursor_left(&input->packed))
            continue;
        input->packed = cursor_over(input->packed_bytes, read_source(input, input->packed_bytes, CHUNK));
        if (input->packed.size)
            continue;
        if (decoder_is_between_frames(input->decoder))
            return 0;
        return refuse_packed(input, "the compressed data is cut short; copy the file again");
    }
}

static bool make_room(Input *input)
{
    size_t unread = input->end - input->start;
    if (input->start) {
        memmove(input->buffer, input->buffer + input->start, unread);
        input->buffer_offset += input->start;
        input->start = 0;
        input->end = unread;
    }
    if (input->capacity - unread >= CHUNK / 2)
        return true;
    if (input->capacity >= LARGEST_BUFFER)
        return fail_at_line(&input->error, input->path, 0,
                            "over 1 GiB would have to be read at once, which is the limit; split the file");
    char *grown = g_try_realloc(input->buffer, input->capacity * 2 + 1);
    if (!grown)
        return fail_at_line(&input->error, input->path, 0, "there is not enough memory to read it");
    input->buffer = grown;
    input->capacity *= 2;
    return true;
}

const char *input_peek(Input *input, size_t wanted, size_t *available)
{
    while (input->end - input->start < wanted && !input->ended) {
        size_t count = 0;
        if (!input->error && make_room(input))
            count = (input->decoder ? read_unpacked : read_source)(input, input->buffer + input->end,
                                                                   input->capacity - input->end);
        input->end += count;
        input->buffer[input->end] = '\0';
        input->ended = count == 0;
    }
    *available = input->end - input->start;
    return input->buffer + input->start;
}

static void empty_buffer(Input *input, guint64 offset)
{
    input->start = input->end = 0;
    input->buffer[0] = '\0';
    input->buffer_offset = offset;
    input->ended = false;
}

static void start_unpacking(Input *input)
{
    size_t size = 0;
    const char *head = input_peek(input, 4, &size);
    input->decoder = decoder_for(head, size);
    if (!input->decoder)
        return;
    input->packed_bytes = memcpy(g_malloc(CHUNK), head, size);
    input->packed = cursor_over(input->packed_bytes, size);
    input->size = -1;
    empty_buffer(input, 0);
}

static void apply_byte_order_mark(Input *input)
{
    size_t size = 0;
    const char *head = input_peek(input, 3, &size);
    if (g_str_has_prefix(head, "\xef\xbb\xbf"))
        input_skip(input, 3);
    if (!g_str_has_prefix(head, "\xff\xfe") && !g_str_has_prefix(head, "\xfe\xff"))
        return;
    head = input_rest(input, &size, nullptr);
    char *text = head ? g_convert(head, (gssize)size, "UTF-8", "UTF-16", nullptr, &size, nullptr) : nullptr;
    if (!text) {
        if (!input->error)
            fail_at_line(&input->error, input->path, 0, "the UTF-16 text is damaged; save it as UTF-8");
        return;
    }
    g_free(input->buffer);
    input->buffer = text;
    input->capacity = input->end = size;
    input->size = -1;
}

static Input *input_start(const char *path, int fd, GBytes *memory, gint64 size)
{
    Input *input = g_new(Input, 1);
    *input = (Input){.path = g_strdup(path), .fd = fd, .memory = memory, .size = size, .capacity = CHUNK};
    input->buffer = g_malloc(CHUNK + 1);
    start_unpacking(input);
    apply_byte_order_mark(input);
    return input;
}

Input *input_open(const char *path, GError **error)
{
    bool is_standard = strcmp(path, "-") == 0;
    int fd = is_standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        fail_with_errno(error, path, "open");
        return nullptr;
    }
    struct stat status;
    bool can_seek = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && lseek(fd, 0, SEEK_CUR) == 0;
    g_autoptr(Input) input =
        input_start(is_standard ? "standard input" : path, fd, nullptr, can_seek ? status.st_size : -1);
    return input_check(input, error) ? g_steal_pointer(&input) : nullptr;
}

Input *input_from_memory(const char *path, const void *data, size_t size)
{
    return input_start(path, -1, g_bytes_new(data, size), (gint64)size);
}

static void close_source(Input *input)
{
    g_clear_pointer(&input->memory, g_bytes_unref);
    if (input->fd >= 0)
        close(input->fd);
}

void input_free(Input *input)
{
    if (!input)
        return;
    close_source(input);
    decoder_free(input->decoder);
    g_clear_error(&input->error);
    g_free(input->packed_bytes);
    g_free(input->buffer);
    g_free(input->path);
    g_free(input);
}

const char *input_path(const Input *input)
{
    return input->path;
}

bool input_check(const Input *input, GError **error)
{
    return !input->error || fail(error, "%s", input->error->message);
}

bool input_skip(Input *input, guint64 count)
{
    while (count) {
        size_t available = 0;
        input_peek(input, 1, &available);
        if (!available)
            return false;
        size_t step = MIN(available, count);
        input->start += step;
        count -= step;
    }
    return true;
}

guint64 input_offset(const Input *input)
{
    return input->buffer_offset + input->start;
}

const char *input_rest(Input *input, size_t *size, GError **error)
{
    const char *bytes = input_peek(input, G_MAXSIZE, size);
    return input_check(input, error) ? bytes : nullptr;
}

/* The length of the next line. One more byte after its end is in the buffer, unless the data ends. */
static size_t measure_line(Input *input)
{
    size_t length = 0, available = 0;
    for (const char *text = input_peek(input, 1, &available);;
         text = input_peek(input, available + 1, &available)) {
        while (length += strcspn(text + length, "\r\n"), length < available && !text[length])
            length++;
        if (length + 1 < available || input->ended || length > LONGEST_LINE)
            return length;
    }
}

char *input_line(Input *input, size_t *length)
{
    size_t size = measure_line(input), available = input->end - input->start;
    if (size > LONGEST_LINE && !input->error)
        fail_at_line(&input->error, input->path, input->line_number + 1,
                     "the line is over 64 MiB long, which is the limit");
    if (!available || input->error)
        return nullptr;
    char *line = input->buffer + input->start;
    input->line_number++;
    input->line_is_open = size == available;
    input->start += size + !input->line_is_open + (line[size] == '\r' && line[size + 1] == '\n');
    line[size] = '\0';
    if (length)
        *length = size;
    return line;
}

guint64 input_line_number(const Input *input)
{
    return input->line_number;
}

bool input_line_is_open(const Input *input)
{
    return input->line_is_open;
}

bool input_fail(const Input *input, GError **error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *cause = g_strdup_vprintf(format, args);
    va_end(args);
    return fail_at_line(error, input->path, input->line_number, "%s", cause);
}

gint64 input_size(const Input *input)
{
    return input->size;
}

bool input_seek(Input *input, guint64 offset)
{
    if (input->size < 0 || offset > (guint64)input->size)
        return false;
    if (input->fd >= 0 && lseek(input->fd, (off_t)offset, SEEK_SET) < 0)
        return false;
    input->source_offset = offset;
    empty_buffer(input, offset);
    return true;
}

static bool copy_rest(Input *input, int fd)
{
    for (size_t size = 0; input_peek(input, 1, &size), size;) {
        gssize written = TEMP_FAILURE_RETRY(write(fd, input->buffer + input->start, size));
        if (written < 0)
            return false;
        input->start += (size_t)written;
    }
    return true;
}

bool input_make_seekable(Input *input, GError **error)
{
    if (input->size >= 0)
        return true;
    g_autofree char *name = g_build_filename(g_get_tmp_dir(), PACKAGE "-XXXXXX", nullptr);
    int fd = g_mkstemp(name);
    bool copied = (fd >= 0 && unlink(name) == 0 && copy_rest(input, fd)) ||
                  fail_with_errno(error, input->path, "copy it to a temporary file");
    close_source(input);
    g_clear_pointer(&input->decoder, decoder_free);
    input->fd = fd;
    input->size = (gint64)input_offset(input);
    return copied && input_check(input, error) && input_seek(input, 0);
}

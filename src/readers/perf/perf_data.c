/* Reads what `perf record` writes. docs/perf.md says what is taken from it. */
#include "base/error.h"
#include "readers/perf/records.h"
#include "readers/perf/samples.h"
#include "readers/producer.h"

/* Newer than the oldest kernel headers that we build with. */
constexpr int RECORD_KERNEL_SYMBOL = 17;
constexpr int MISC_MAPPING_HAS_BUILD_ID = 1 << 14;
constexpr int MISC_FORK_IS_SYNTHETIC = 1 << 13;

typedef struct {
    Recording recording;
    Samples *samples;
    double sample_count;
    double lost_records, lost_samples; /* newer perfs report one loss in both ways */
    guint32 command; /* the process that perf started and follows to its exit, until then; else NONE */
} Reading;

static bool take_mapping(Recording *recording, const Record *record, guint64 time)
{
    constexpr int ID_ROOM = 20;
    Cursor body = record->body;
    int mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
    MappingRecord mapping = {cursor_u32(&body), mode == PERF_RECORD_MISC_KERNEL, .time = time};
    cursor_u32(&body);
    mapping.start = cursor_u64(&body);
    mapping.size = cursor_u64(&body);
    mapping.offset = cursor_u64(&body);
    g_autofree char *build_id = nullptr;
    if (record->type == PERF_RECORD_MMAP2 && record->misc & MISC_MAPPING_HAS_BUILD_ID) {
        const guint8 *field = cursor_take(&body, 4 + ID_ROOM); /* the size comes first */
        mapping.build_id = build_id =
            field && *field ? build_id_text(field + 4, MIN(*field, ID_ROOM)) : nullptr;
    } else if (record->type == PERF_RECORD_MMAP2) {
        cursor_u64(&body); /* the device, whose number changes with each mount */
        mapping.inode = cursor_u64(&body);
        mapping.generation = cursor_u64(&body);
    }
    cursor_take(&body, record->type == PERF_RECORD_MMAP2 ? 2 * sizeof(guint32) : 0);
    mapping.path = cursor_string(&body);
    bool is_guest = mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER;
    if (!body.failed && !is_guest && !(record->misc & PERF_RECORD_MISC_MMAP_DATA))
        processes_map(recording->processes, &mapping);
    return !body.failed;
}

/* A BPF program or a trampoline. */
static bool take_kernel_symbol(Recording *recording, Cursor body)
{
    MappingRecord mapping = {.is_kernel = true, .start = cursor_u64(&body)};
    mapping.size = cursor_u32(&body);
    cursor_u32(&body);
    mapping.path = cursor_string(&body);
    if (!body.failed && mapping.start)
        processes_map(recording->processes, &mapping);
    return !body.failed;
}

/* Otherwise perf watched processors, and saw whatever ran on them. */
static bool follows_tasks(const Header *header)
{
    return header->attributes->len && !(header_attribute(header, 0)->sample_type & PERF_SAMPLE_CPU);
}

static bool take_task_change(Reading *reading, const Record *record, guint64 time)
{
    Recording *recording = &reading->recording;
    Cursor body = record->body;
    guint32 process = cursor_u32(&body), parent = cursor_u32(&body);
    if (record->type == PERF_RECORD_COMM && record->misc & PERF_RECORD_MISC_COMM_EXEC)
        processes_exec(recording->processes, process);
    if (record->type == PERF_RECORD_FORK && process != parent && !(record->misc & MISC_FORK_IS_SYNTHETIC))
        processes_fork(recording->processes, parent, process);
    if (!follows_tasks(&recording->header))
        return !body.failed;
    if (record->type == PERF_RECORD_COMM && g_str_equal(cursor_string(&body), "perf-exec") &&
        header_attribute(&recording->header, 0)->starts_at_exec)
        reading->command = process;
    if (record->type == PERF_RECORD_EXIT && process == reading->command)
        reading->command = NONE;
    tally_note_time(recording->tally, time);
    return !body.failed;
}

static bool take_record(const Record *record, guint64 time, void *data)
{
    Reading *reading = data;
    Cursor body = record->body;
    if (record->type == PERF_RECORD_SAMPLE) {
        reading->sample_count++;
        return samples_add(reading->samples, record, time);
    }
    backlog_finish(reading->recording.backlog);
    switch (record->type) {
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
        return take_mapping(&reading->recording, record, time);
    case RECORD_KERNEL_SYMBOL:
        return take_kernel_symbol(&reading->recording, body);
    case PERF_RECORD_COMM:
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT:
        return take_task_change(reading, record, time);
    case PERF_RECORD_LOST:
        cursor_u64(&body);
        reading->lost_records += (double)cursor_u64(&body);
        return !body.failed;
    case PERF_RECORD_LOST_SAMPLES:
        reading->lost_samples += (double)cursor_u64(&body);
        return !body.failed;
    default:
        return true;
    }
}

static void G_GNUC_PRINTF(3, 4) add_formatted_fact(Builder *builder, const char *key, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *value = g_strdup_vprintf(format, args);
    va_end(args);
    builder_add_fact(builder, key, value);
}

static void describe_machine(Builder *builder, const Header *header)
{
    builder_add_fact(builder, "machine", header->processor);
    builder_add_fact(builder, "architecture", header->architecture);
    if (header->processor_count)
        add_formatted_fact(builder, "processors", "%u", header->processor_count);
    if (header->memory_kilobytes >> 20)
        add_formatted_fact(builder, "memory", "%.0f GiB", (double)header->memory_kilobytes / (1 << 20));
    if (header->release)
        add_formatted_fact(builder, "system", "Linux %s", header->release);
    if (header->perf_version)
        add_formatted_fact(builder, "profiler", "perf %s", header->perf_version);
}

/* The compiler is that of the program's costliest function. */
static void describe_program(Builder *builder, guint32 module)
{
    Profile *profile = builder_profile(builder);
    profile_module(profile, module)->is_main = true;
    profile->execution_key = profile_module(profile, module)->build_id;
    g_autofree double *shares = tally_function_shares(profile);
    const char *producer = nullptr;
    double most = -1;
    for (guint32 i = 0; i < profile->functions->len; i++) {
        const Function *function = profile_function(profile, i);
        if (function->module == module && function->producer && shares[i] > most) {
            producer = function->producer;
            most = shares[i];
        }
    }
    if (producer)
        producer_add_facts(builder, producer);
}

static bool finish(Reading *reading, const char *path, GError **error)
{
    Recording *recording = &reading->recording;
    Builder *builder = recording->builder;
    backlog_finish(recording->backlog);
    double lost = MAX(reading->lost_records, reading->lost_samples);
    /* A perf that is killed between two writes leaves a pipe that looks whole. */
    recording->header.is_cut |= recording->header.is_pipe && reading->command != NONE && lost == 0;
    if (recording->header.is_cut && !reading->sample_count)
        return fail_at_line(
            error, path, 0,
            "the recording is cut short before its first sample; copy the file again, or record again");
    if (recording->header.is_cut)
        tally_note_cut(recording->tally);

    if (lost > 0)
        builder_add_notice(
            builder,
            "perf lost %.0f of %.0f samples, so costs are too low. Record with a lower -F or a larger -m.",
            lost, lost + reading->sample_count);
    tally_finish(recording->tally);
    code_set_explain(recording->codes);
    describe_machine(builder, &recording->header);
    if (samples_main_program(reading->samples))
        describe_program(builder, code_module(samples_main_program(reading->samples)));
    return true;
}

static bool load_file(Load *load, Input *input, GError **error)
{
    /* Outside pipe mode the build ids come after the samples that need them. */
    if (!header_is_for_pipe(input) && !input_make_seekable(input, error))
        return false;
    const char *path = input_path(input);
    Reading reading = {.recording = {.builder = load_begin_profile(load), .needs = load->options->needs},
                       .command = NONE};
    Recording *recording = &reading.recording;
    recording->codes = code_set_new(recording->builder, &recording->header, load->options, path);
    recording->processes = processes_new(recording->codes);
    recording->tally = tally_new(recording->builder, (recording->needs & NEED_WALL) != 0);
    recording->backlog =
        backlog_new(recording->tally, (recording->needs & NEED_LINES) != 0, load->options->jobs != 1);
    reading.samples = samples_new(recording);
    bool is_read = header_read(&recording->header, input, error) &&
                   records_read(load, input, &recording->header, take_record, &reading, error) &&
                   finish(&reading, path, error);
    backlog_free(recording->backlog);
    samples_free(reading.samples);
    tally_free(recording->tally);
    processes_free(recording->processes);
    code_set_free(recording->codes);
    header_clear(&recording->header);
    return is_read;
}

/* `perf record --threads` and `--kcore` write a folder, with the header in the file "data". */
static bool probe_folder(const char *path)
{
    g_autofree char *data = g_build_filename(path, "data", nullptr);
    g_autoptr(Input) input = g_file_test(data, G_FILE_TEST_IS_REGULAR) ? input_open(data, nullptr) : nullptr;
    size_t size = 0;
    const char *head = input ? input_peek(input, 8, &size) : nullptr;
    return header_has_signature(head, size);
}

static bool load_folder(Load *load, const char *path, GError **error)
{
    g_autofree char *data = g_build_filename(path, "data", nullptr);
    g_autoptr(Input) input = load_open(load, data, error);
    return input && load_file(load, input, error);
}

const Reader perf_data_reader = {"perf.data", header_has_signature, load_file, probe_folder, load_folder};

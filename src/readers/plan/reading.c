/* Reads files on several threads, and hands them to their batches in the order of the list. Readers stay only
 * a few files ahead, so thousands of ranks are never in memory at once. */
#include "base/error.h"
#include "base/parallel.h"
#include "readers/manifest/manifest.h"
#include "readers/plan/batch.h"
#include "readers/registry.h"

constexpr int FILES_AHEAD_PER_JOB = 4;

typedef struct {
    Batch *batch;
    const char *path;
    bool is_read;
    GPtrArray *profiles; /* nullptr for a fault, and for a file of a folder that is no profile */
    GPtrArray *opened_paths;
    GError *error;
} Task;

typedef struct {
    Plan *plan;
    GArray *tasks;
    const LoadOptions *shared_options;
    LoadOptions options; /* for each reader */
    guint most_ahead;

    GMutex lock; /* for what follows, and Task.is_read */
    GCond has_advanced;
    guint delivered;
    bool is_delivering;
    GError *error;
} Reading;

#define task_at(reading, at) (&g_array_index((reading)->tasks, Task, at))

static void read_file(const Reading *reading, Task *task, const LoadOptions *options)
{
    g_autoptr(Input) input = reading->plan->opened ? g_steal_pointer(&reading->plan->opened)
                                                   : input_open(task->path, &task->error);
    if (!input)
        return;
    if (task->batch->folder && !registry_find_for_input(input) && input_check(input, nullptr))
        return;
    if (!task->batch->folder && manifest_probe(input))
        fail_at_line(&task->error, task->path, 0,
                     "a manifest must be the only input, without a NAME=; add the other profiles to it");
    else
        task->profiles = registry_load_input(input, options, task->opened_paths, &task->error);
}

static void read_task(const Reading *reading, Task *task)
{
    LoadOptions options = reading->options;
    options.unit = task->batch->request->unit;
    task->opened_paths = g_ptr_array_new_with_free_func(g_free);
    if (g_file_test(task->path, G_FILE_TEST_IS_DIR))
        task->profiles = registry_load_path(task->path, &options, task->opened_paths, &task->error);
    else
        read_file(reading, task, &options);
}

static bool deliver_task(const Reading *reading, Task *task)
{
    Study *study = reading->plan->study;
    if (task->error) {
        g_prefix_error(&task->error, "%s", task->batch->entry->origin);
        return false;
    }
    if (!task->profiles) {
        g_ptr_array_add(task->batch->unknown, (char *)task->path);
        return true;
    }
    g_ptr_array_add(study->input_paths, (char *)task->path);
    for (guint i = 0; i < task->opened_paths->len; i++)
        g_ptr_array_add(study->input_paths, (char *)study_string(study, task->opened_paths->pdata[i]));
    return batch_add(task->batch, task->path, g_steal_pointer(&task->profiles), &task->error);
}

/* With the lock held. One thread delivers at a time, and the others go back to reading. */
static void deliver_ready_tasks(Reading *reading)
{
    while (!reading->is_delivering && !reading->error && reading->delivered < reading->tasks->len &&
           task_at(reading, reading->delivered)->is_read) {
        Task *task = task_at(reading, reading->delivered);
        reading->is_delivering = true;
        g_mutex_unlock(&reading->lock);
        bool is_delivered = deliver_task(reading, task);
        if (reading->shared_options->progress && !reading->options.progress)
            reading->shared_options->progress("reading profiles", reading->delivered + 1,
                                              reading->tasks->len);
        g_mutex_lock(&reading->lock);
        reading->error = is_delivered ? nullptr : g_steal_pointer(&task->error);
        reading->is_delivering = false;
        reading->delivered++;
        g_cond_broadcast(&reading->has_advanced);
    }
}

static void run_task(guint index, void *data)
{
    Reading *reading = data;
    g_mutex_lock(&reading->lock);
    while (!reading->error && index >= reading->delivered + reading->most_ahead)
        g_cond_wait(&reading->has_advanced, &reading->lock);
    if (!reading->error) {
        g_mutex_unlock(&reading->lock);
        read_task(reading, task_at(reading, index));
        g_mutex_lock(&reading->lock);
        task_at(reading, index)->is_read = true;
        deliver_ready_tasks(reading);
    }
    g_mutex_unlock(&reading->lock);
}

static void task_clear(void *data)
{
    Task *task = data;
    g_clear_pointer(&task->profiles, g_ptr_array_unref);
    g_clear_pointer(&task->opened_paths, g_ptr_array_unref);
    g_clear_error(&task->error);
}

bool batches_read(GPtrArray *batches, Plan *plan, const LoadOptions *options, GError **error)
{
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    g_array_set_clear_func(tasks, task_clear);
    for (guint i = 0; i < batches->len; i++) {
        Batch *batch = batches->pdata[i];
        for (guint file = 0; file < batch->paths->len; file++)
            g_array_append_vals(tasks, &(Task){.batch = batch, .path = batch->paths->pdata[file]}, 1);
    }
    guint jobs = options->jobs ? options->jobs : g_get_num_processors();
    Reading reading = {.plan = plan,
                       .tasks = tasks,
                       .shared_options = options,
                       .options = *options,
                       .most_ahead = MIN(jobs, tasks->len) * FILES_AHEAD_PER_JOB};
    reading.options.jobs = MAX(jobs / MAX(tasks->len, 1), 1);
    reading.options.progress = tasks->len > jobs ? nullptr : options->progress;
    g_mutex_init(&reading.lock);
    g_cond_init(&reading.has_advanced);
    parallel_for(tasks->len, jobs, run_task, &reading);
    g_cond_clear(&reading.has_advanced);
    g_mutex_clear(&reading.lock);
    if (reading.error)
        g_propagate_error(error, reading.error);
    return !reading.error;
}

#include "base/parallel.h"

typedef struct {
    ParallelTask task;
    void *data;
    guint count;
    gint next;
} Work;

static void *take_tasks(void *argument)
{
    Work *work = argument;
    for (guint index; (index = (guint)g_atomic_int_add(&work->next, 1)) < work->count;)
        work->task(index, work->data);
    return nullptr;
}

void parallel_for(guint count, guint jobs, ParallelTask task, void *data)
{
    Work work = {task, data, count, 0};
    guint workers = MIN(count, jobs ? jobs : g_get_num_processors());
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    for (guint i = 1; i < workers; i++) {
        /* Under a limit on threads or memory, the ones that did start do all the work. */
        GThread *thread = g_thread_try_new("worker", take_tasks, &work, nullptr);
        if (thread)
            g_ptr_array_add(threads, thread);
    }
    take_tasks(&work);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
}

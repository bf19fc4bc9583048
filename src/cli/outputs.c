#include "cli/outputs.h"

#include "base/error.h"

#include <stdio.h>

typedef struct {
    char *path;
    GBytes *content;
} Output;

static void output_free(void *data)
{
    Output *output = data;
    g_free(output->path);
    g_bytes_unref(output->content);
    g_free(output);
}

GPtrArray *outputs_new(void)
{
    return g_ptr_array_new_with_free_func(output_free);
}

void outputs_add(GPtrArray *outputs, const char *path, GBytes *content)
{
    Output *output = g_new(Output, 1);
    *output = (Output){g_strdup(path), content};
    g_ptr_array_add(outputs, output);
}

bool outputs_write(const Invocation *invocation, const GPtrArray *outputs, GError **error)
{
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < outputs->len; i++) {
        const Output *output = outputs->pdata[i];
        if (!study_check_output(invocation->study, output->path, error))
            return false;
        if (!g_hash_table_add(paths, output->path))
            return fail(error, "%s: two outputs would go to this file; give each its own", output->path);
    }
    for (guint i = 0; i < outputs->len; i++) {
        const Output *output = outputs->pdata[i];
        if (!cli_write(invocation, output->path, output->content, error))
            return false;
        if (!invocation->study->settings.quiet)
            puts(output->path);
    }
    return true;
}

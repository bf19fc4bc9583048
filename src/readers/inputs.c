/* PLACEHOLDER: paths only. */
#include "readers/inputs.h"

#include "readers/registry.h"

Study *inputs_load(const char *const *arguments, const Settings *settings, const LoadOptions *options,
                   GError **error)
{
    g_autoptr(Study) study = study_new();
    study->settings = *settings;
    LoadOptions own = *options;
    own.metric = settings->metric;
    own.needs |= settings->inlined ? NEED_SOURCE | NEED_LINES : 0;
    for (; *arguments; arguments++) {
        const char *equals = strchr(*arguments, '=');
        g_autofree char *name = equals ? g_strndup(*arguments, equals - *arguments) : g_strdup(*arguments);
        GPtrArray *profiles = registry_load_path(equals ? equals + 1 : *arguments, &own, NULL, error);
        if (!profiles)
            return NULL;
        for (guint i = 0; i < profiles->len; i++) {
            Profile *profile = profiles->pdata[i];
            study_add_repeat(study, profile->run_name && profiles->len > 1 ? profile->run_name : name,
                             profile);
        }
        g_free(g_ptr_array_free(profiles, FALSE));
    }
    return g_steal_pointer(&study);
}

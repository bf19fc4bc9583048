#include "readers/namesakes.h"

guint32 namesakes_function_at(Builder *builder, guint32 module, const char *name, const char *file,
                              guint32 line)
{
    guint32 function = builder_function(builder, module, name, nullptr);
    if (!name || !*name || !file || !*file)
        return function;
    const Function *first = profile_function(builder_profile(builder), function);
    if (first->file && (first->file != builder_text(builder, file) || first->line != line)) {
        g_autofree char *place = g_strdup_printf("%s:%u", file, line);
        function = builder_function(builder, module, name, place);
    }
    builder_locate(builder, function, file, line);
    return function;
}

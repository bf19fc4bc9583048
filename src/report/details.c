#include "report/details.h"

GArray *details_of(View *view G_GNUC_UNUSED, Level level G_GNUC_UNUSED, guint32 item G_GNUC_UNUSED)
{
    return NULL;
}

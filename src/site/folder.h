/* The only way to change a site's folder. It holds the site's lock. Files are first staged, where no reader
 * looks, and then moved into place in order; so a kill or a full disk never leaves half of one. */
#pragma once

#include <glib.h>

/* Holds the lock, the staged files and the index. */
#define WORK_FOLDER ".profsheet"

typedef struct SiteFolder SiteFolder;

/* Makes the folder, and waits for any other publisher to finish. */
SiteFolder *site_folder_open(const char *path, GError **error);
/* Drops what is still staged. */
void site_folder_close(SiteFolder *folder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SiteFolder, site_folder_close)

const char *site_folder_path(const SiteFolder *folder);
/* `name` is relative to the site. A file that already has this content is left as it is. */
bool site_folder_stage(SiteFolder *folder, const char *name, GBytes *content, GError **error);
bool site_folder_commit(SiteFolder *folder, GError **error);
/* Stages and commits one file that cannot be made again, and waits until the disk has it. */
bool site_folder_keep(SiteFolder *folder, const char *name, GBytes *content, GError **error);

/* A whole file, as it is on the disk. */
GBytes *site_file_read(const char *site, const char *name, GError **error);
bool site_file_exists(const char *site, const char *name);

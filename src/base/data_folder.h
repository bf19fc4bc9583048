/* Where the bundled templates/ and fonts/ are. */
#pragma once

/* The path of `name` ("fonts", "templates/default") in the checkout when the binary runs from its build tree,
 * else in the installed data. The caller frees it. */
char *data_folder_path(const char *name);

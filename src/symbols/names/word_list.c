#include "symbols/names/word_list.h"

#include <string.h>

gboolean word_list_has(const char *list, const char *word, size_t length)
{
    if (length < 2)
        return FALSE;
    const char start[] = {' ', word[0], word[1], '\0'};
    for (const char *entry = list; (entry = strstr(entry, start));) {
        entry++;
        size_t same = 0;
        while (same < length && entry[same] == word[same] && entry[same] != ' ' && entry[same] != '*')
            same++;
        if (entry[same] == '*' || (same == length && (entry[same] == ' ' || !entry[same])))
            return TRUE;
    }
    return FALSE;
}

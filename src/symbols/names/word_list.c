#include "symbols/names/word_list.h"

#include <string.h>

bool word_list_has(const char *list, const char *word, size_t length)
{
    if (!length)
        return false;
    for (const char *entry = list; *entry && (entry = strchr(entry + 1, word[0]));) {
        if (entry[-1] != ' ')
            continue;
        size_t same = 0;
        while (same < length && entry[same] == word[same] && entry[same] != ' ' && entry[same] != '*')
            same++;
        if (entry[same] == '*' || (same == length && (entry[same] == ' ' || !entry[same])))
            return true;
    }
    return false;
}

/* Keys under which different compilers' and profilers' spellings of one canonical name are equal. */
#pragma once

#include <glib.h>

typedef enum {
    KEY_VARIANT, /* tells a build's functions apart, so only spacing and inline namespaces go */
    KEY_FAMILY,  /* holds across builds: also without return type and lambdas' numbers */
    KEY_BARE,    /* holds across profilers: also without parameters */
} KeyKind;

/* Replaces the text of `key`. */
void name_key(GString *key, const char *name, KeyKind kind);

/* The type of a lambda, as in "main::{lambda(int)#2}", "main::$_1" or "main::'lambda0'(int)". */
typedef struct {
    const char *start, *end;
    guint scheme;  /* from 1; one for each way of naming */
    guint ordinal; /* rises through the source; 0 where the name has none */
} Closure;

/* The last one that a name mentions. false if there is none. */
bool name_find_closure(const char *name, const char *end, Closure *closure);

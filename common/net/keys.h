/*
 * CURVE keys in files. Each key is one line: its kind, the format's version, 40 characters of Z85
 * and a name. A list of allowed keys is public keys' files joined together.
 */
#pragma once

#include "common/base/error.h"

enum { PF_KEY_LETTERS = 40, PF_KEY_BYTES = 32 };

typedef struct {
    char text[PF_KEY_LETTERS + 1];
} PfCurveKey;

typedef struct {
    PfCurveKey key;
    char name[64];
} PfNamedKey;

typedef enum { PF_KEY_PUBLIC, PF_KEY_SECRET } PfKeyKind;

/** Writes @stem.key and @stem.pub, readable by their owner alone. Replaces neither. */
bool pf_keys_generate(const char *stem, GError **error);

/** Reads a file that holds one key. */
bool pf_key_read(const char *path, PfKeyKind kind, PfCurveKey *key, GError **error);

/**
 * Appends the PfNamedKeys in @text to @keys. Empty lines and those starting with # are skipped. A
 * bad line is an error, though the good ones are still read.
 */
bool pf_keys_parse(GBytes *text, const char *path, PfKeyKind kind, GArray *keys, GError **error);

#include "common/net/keys.h"

#include "common/input/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <zmq.h>

#define KEY_FORMAT "1"

static const char *const headings[] = {"playfarm-public-key", "playfarm-secret-key"};

static bool write_key(const char *path, PfKeyKind kind, const PfCurveKey *key, const char *name,
                      GError **error)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return pf_refuse(error, pf_place(path, 0), "%s",
                         errno == EEXIST ? "this file exists, and keys are never replaced"
                                         : g_strerror(errno));
    const bool written =
        dprintf(descriptor, "%s " KEY_FORMAT " %s %s\n", headings[kind], key->text, name) > 0;
    if (close(descriptor) == 0 && written)
        return true;
    pf_fail(error, "%s: cannot write: %s", path, g_strerror(errno));
    unlink(path);
    return false;
}

bool pf_keys_generate(const char *stem, GError **error)
{
    PfCurveKey public_key, secret_key;
    if (zmq_curve_keypair(public_key.text, secret_key.text) != 0)
        return pf_fail(error, "this ZeroMQ library was built without CURVE");
    g_autofree char *name = g_strdelimit(g_path_get_basename(stem), "\r\n", ' ');
    g_autofree char *secret_path = g_strconcat(stem, ".key", NULL);
    g_autofree char *public_path = g_strconcat(stem, ".pub", NULL);
    if (!write_key(secret_path, PF_KEY_SECRET, &secret_key, name, error))
        return false;
    if (write_key(public_path, PF_KEY_PUBLIC, &public_key, name, error))
        return true;
    unlink(secret_path);
    return false;
}

static bool parse_line(const char *line, PfPlace place, PfKeyKind kind, GArray *keys,
                       GError **error)
{
    char heading[32] = "", format[8] = "", letters[PF_KEY_LETTERS + 2] = "";
    uint8_t bytes[PF_KEY_BYTES];
    PfNamedKey named = {0};
    if (sscanf(line, "%31s %7s %41s %63[^\n]", heading, format, letters, named.name) < 1 ||
        heading[0] == '#')
        return true;
    if (g_str_equal(heading, headings[!kind]))
        return pf_refuse(error, place, "this is a %s",
                         kind == PF_KEY_PUBLIC ? "secret key; give the .pub file"
                                               : "public key; give the .key file");
    if (g_str_equal(heading, headings[kind]) && !g_str_equal(format, KEY_FORMAT))
        return pf_refuse(error, place, "this key is in format %s; upgrade playfarm", format);
    if (!g_str_equal(heading, headings[kind]) || strlen(letters) != PF_KEY_LETTERS ||
        zmq_z85_decode(bytes, letters) == NULL)
        return pf_refuse(error, place, "this is no key; 'playfarm keygen' makes them");
    g_strlcpy(named.key.text, letters, sizeof named.key.text);
    g_array_append_val(keys, named);
    return true;
}

bool pf_keys_parse(GBytes *text, const char *path, PfKeyKind kind, GArray *keys, GError **error)
{
    size_t length;
    const char *start = pf_file_text(text, path, &length, error);
    if (start == NULL)
        return false;
    g_autofree char *whole = g_strndup(start, length);
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", whole, 0, 0);
    bool sound = true;
    for (uint32_t i = 0; lines[i] != NULL; i++)
        sound &= parse_line(lines[i], pf_place(path, i + 1), kind, keys, sound ? error : NULL);
    return sound;
}

bool pf_key_read(const char *path, PfKeyKind kind, PfCurveKey *key, GError **error)
{
    g_autoptr(GBytes) text = pf_file_read(path, PF_NOWHERE, error);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(PfNamedKey));
    if (text == NULL || !pf_keys_parse(text, path, kind, keys, error))
        return false;
    if (keys->len != 1)
        return pf_refuse(error, pf_place(path, 0), "this holds %u keys, not one", keys->len);
    *key = g_array_index(keys, PfNamedKey, 0).key;
    return true;
}

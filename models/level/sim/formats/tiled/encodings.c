#include "models/level/sim/formats/tiled/tiled.h"

#include <math.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

/* Each decoder fills at most @count gids, and returns how many the data holds, or one of these. */
enum { BROKEN = -1, TOO_MANY = -2 };

static int64_t decode_array(const json_t *data, uint32_t *gids, size_t count)
{
    if (json_array_size(data) > count)
        return TOO_MANY;
    for (size_t i = 0; i < json_array_size(data); i++) {
        const double gid = json_number_value(json_array_get(data, i));
        if (!json_is_number(json_array_get(data, i)) || gid < 0 || gid > UINT32_MAX ||
            gid != floor(gid))
            return BROKEN;
        gids[i] = (uint32_t)gid;
    }
    return (int64_t)json_array_size(data);
}

static int64_t decode_csv(const char *text, uint32_t *gids, size_t count)
{
    static const char BLANKS[] = " \t\r\n";
    size_t found = 0;
    for (text += strspn(text, BLANKS); *text != '\0'; text += strspn(text, BLANKS)) {
        char *end;
        const unsigned long long gid = strtoull(text, &end, 10);
        if (!g_ascii_isdigit(*text) || gid > UINT32_MAX)
            return BROKEN;
        if (found == count)
            return TOO_MANY;
        gids[found++] = (uint32_t)gid;
        text = end + strspn(end, BLANKS);
        text += *text == ',';
    }
    return (int64_t)found;
}

/* These three count bytes. */

static int64_t inflate_into(const uint8_t *packed, size_t size, void *out, size_t room)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {
        .next_in = packed, .avail_in = (uInt)size, .next_out = out, .avail_out = (uInt)room};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return BROKEN;
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return (int64_t)stream.total_out;
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_MANY : BROKEN;
}

static int64_t unzstd_into(const uint8_t *packed, size_t size, void *out, size_t room)
{
    const size_t written = ZSTD_decompress(out, room, packed, size);
    if (!ZSTD_isError(written))
        return (int64_t)written;
    return ZSTD_getErrorCode(written) == ZSTD_error_dstSize_tooSmall ? TOO_MANY : BROKEN;
}

static int64_t copy_into(const uint8_t *bytes, size_t size, void *out, size_t room)
{
    if (size > room)
        return TOO_MANY;
    memcpy(out, bytes, size);
    return (int64_t)size;
}

static int64_t decode_base64(const char *text, const char *compression, uint32_t *gids,
                             size_t count)
{
    size_t size;
    g_autofree uint8_t *bytes = g_base64_decode(text, &size);
    const int64_t written = (*compression == '\0' ? copy_into
                             : strcmp(compression, "zstd") == 0
                                 ? unzstd_into
                                 : inflate_into)(bytes, size, gids, count * sizeof *gids);
    if (written < 0)
        return written;
    for (size_t i = 0; i < count; i++)
        gids[i] = GUINT32_FROM_LE(gids[i]);
    return written % 4 == 0 ? written / 4 : BROKEN;
}

static bool decode(const json_t *layer, const json_t *chunk, uint32_t *gids, size_t count,
                   PfPlace place, GError **error)
{
    const char *name = pf_member_text(layer, "name");
    const char *encoding = pf_member_text(layer, "encoding");
    const char *compression = pf_member_text(layer, "compression");
    if (!g_strv_contains((const char *[]){"", "csv", "base64", NULL}, encoding))
        return pf_refuse(error, place, "layer '%s' has the unknown encoding '%s'", name, encoding);
    if (!g_strv_contains((const char *[]){"", "zlib", "gzip", "zstd", NULL}, compression))
        return pf_refuse(error, place, "layer '%s' has the unknown compression '%s'", name,
                         compression);

    const json_t *data = json_object_get(chunk, "data");
    const char *text = pf_member_text(chunk, "data");
    const int64_t found = json_is_array(data) ? decode_array(data, gids, count)
                          : strcmp(encoding, "base64") == 0
                              ? decode_base64(text, compression, gids, count)
                              : decode_csv(text, gids, count);
    if (found == BROKEN)
        return pf_refuse(error, place, "the data of layer '%s' is damaged", name);
    if (found == TOO_MANY)
        return pf_refuse(error, place,
                         "layer '%s' holds more than the %zu tiles of its stated size", name,
                         count);
    return found == (int64_t)count ||
           pf_refuse(error, place, "layer '%s' holds %zu tiles, but its size needs %zu", name,
                     (size_t)found, count);
}

uint32_t *pf_tiled_decode(const json_t *layer, const json_t *chunk, size_t count, PfPlace place,
                          GError **error)
{
    g_autofree uint32_t *gids = g_new0(uint32_t, count);
    return decode(layer, chunk, gids, count, place, error) ? g_steal_pointer(&gids) : NULL;
}

#include "web/page/page.h"

#include "common/base/asset.h"

#include <stdbool.h>
#include <string.h>

#define ROOT "web/assets/"

static const char HEAD[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
    "script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'\">\n"
    "<link rel=\"icon\" href=\"data:,\">\n";

static bool lies_in(const PfAsset *asset, const char *folder, const char *ending)
{
    g_autofree char *prefix = g_strconcat(ROOT, folder, "/", NULL);
    return g_str_has_prefix(asset->path, prefix) && g_str_has_suffix(asset->path, ending);
}

static void add_styles(GString *page, const char *folder)
{
    for (const PfAsset *asset = pf_assets; asset->path != NULL; asset++)
        if (lies_in(asset, folder, ".css"))
            g_string_append_printf(page, "<style>\n%.*s</style>\n", (int)asset->size, asset->data);
}

static void list_modules(json_t *imports, const char *folder)
{
    for (const PfAsset *asset = pf_assets; asset->path != NULL; asset++) {
        if (!lies_in(asset, folder, ".js"))
            continue;
        const char *name = asset->path + strlen(ROOT);
        g_autofree char *source =
            g_strdup_printf("%.*s//# sourceURL=%s\n", (int)asset->size, asset->data, name);
        g_autofree char *encoded = g_base64_encode((const guchar *)source, strlen(source));
        json_object_set_new(imports, name, json_sprintf("data:text/javascript;base64,%s", encoded));
    }
}

/** With no "<" left in it, no text in the JSON can end the element. */
static int append_escaped(const char *text, size_t size, void *page)
{
    for (const char *angle; (angle = memchr(text, '<', size)) != NULL; text = angle + 1) {
        g_string_append(g_string_append_len(page, text, angle - text), "\\u003c");
        size -= (size_t)(angle + 1 - text);
    }
    g_string_append_len(page, text, (gssize)size);
    return 0;
}

static void add_json(GString *page, const char *attributes, const json_t *value)
{
    g_string_append_printf(page, "<script %s>", attributes);
    json_dump_callback(value, append_escaped, page,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    g_string_append(page, "</script>\n");
}

GBytes *pf_page_new(const char *application, const char *title, const json_t *data)
{
    GString *page = g_string_new(HEAD);
    g_autofree char *valid_title = g_utf8_make_valid(title, -1);
    g_autofree char *title_element = g_markup_printf_escaped("<title>%s</title>\n", valid_title);
    g_string_append(page, title_element);
    add_styles(page, "shared");
    add_styles(page, application);

    json_auto_t *imports = json_object();
    list_modules(imports, "shared");
    list_modules(imports, application);
    json_auto_t *map = json_pack("{s:O}", "imports", imports);
    add_json(page, "type=\"importmap\"", map);
    g_string_append(page, "<body>\n<noscript>This page needs JavaScript.</noscript>\n");
    add_json(page, "type=\"application/json\" id=\"page-data\"", data != NULL ? data : json_null());
    g_string_append_printf(page, "<script type=\"module\">import \"%s/main.js\";</script>\n",
                           application);
    return g_string_free_to_bytes(page);
}

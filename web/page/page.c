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

typedef struct {
    GString *page;
    json_t *imports;
    GHashTable *styled_folders;
    GRegex *import;
} Bundle;

static void add_styles(Bundle *bundle, const char *module)
{
    char *folder = g_path_get_dirname(module);
    if (!g_hash_table_add(bundle->styled_folders, folder))
        return;
    for (const PfAsset *asset = pf_assets; asset->path != NULL; asset++) {
        g_autofree char *own = g_path_get_dirname(asset->path);
        if (g_str_has_suffix(asset->path, ".css") && g_str_equal(own, folder))
            g_string_append_printf(bundle->page, "<style>\n%.*s</style>\n", (int)asset->size,
                                   asset->data);
    }
}

static void add_module(Bundle *bundle, const char *name)
{
    if (json_object_get(bundle->imports, name) != NULL)
        return;
    g_autofree char *path = g_strconcat(ROOT, name, NULL);
    const PfAsset *asset = pf_asset_find(path) ?: pf_asset_find(name);
    g_assert(asset != NULL);
    g_autofree char *source =
        g_strdup_printf("%.*s//# sourceURL=%s\n", (int)asset->size, asset->data, name);
    g_autofree char *encoded = g_base64_encode((const guchar *)source, strlen(source));
    json_object_set_new(bundle->imports, name,
                        json_sprintf("data:text/javascript;base64,%s", encoded));

    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(bundle->import, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *imported = g_match_info_fetch(match, 1);
        add_module(bundle, imported);
    }
    add_styles(bundle, asset->path);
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

GBytes *pf_page_new(const char *const *modules, const char *title, const json_t *data)
{
    GString *page = g_string_new(HEAD);
    g_autofree char *valid_title = g_utf8_make_valid(title, -1);
    g_autofree char *title_element = g_markup_printf_escaped("<title>%s</title>\n", valid_title);
    g_string_append(page, title_element);

    json_auto_t *imports = json_object();
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) import =
        g_regex_new("^import [^\";]*\"([^\"]+)\";", G_REGEX_MULTILINE, 0, NULL);
    Bundle bundle = {page, imports, folders, import};
    add_styles(&bundle, ROOT "shared/theme.js");
    for (const char *const *module = modules; *module != NULL; module++)
        add_module(&bundle, *module);
    json_auto_t *map = json_pack("{s:O}", "imports", imports);
    add_json(page, "type=\"importmap\"", map);
    g_string_append(page, "<body>\n<noscript>This page needs JavaScript.</noscript>\n");
    add_json(page, "type=\"application/json\" id=\"page-data\"", data != NULL ? data : json_null());
    g_autofree char *list = g_strjoinv("\"; import \"", (char **)modules);
    g_string_append_printf(page, "<script type=\"module\">import \"%s\";</script>\n", list);
    return g_string_free_to_bytes(page);
}

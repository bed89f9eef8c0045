#include "models/level/tools/mesh/triangles.h"

#include "common/base/number.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

enum { MAX_DEPTH = 256 };

typedef struct {
    double rows[3][4];
} Transform;

typedef struct {
    double low[3], high[3];
} Extent;

typedef struct {
    PfTriangles *mesh;
    const PfBakeRequest *request;
    const struct aiScene *scene;
    size_t n_nodes, n_triangles;
    GError **error;
} Loader;

static const Extent NOTHING = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static Transform combined(const Transform *outer, const struct aiMatrix4x4 *own)
{
    const double inner[4][4] = {{own->a1, own->a2, own->a3, own->a4},
                                {own->b1, own->b2, own->b3, own->b4},
                                {own->c1, own->c2, own->c3, own->c4},
                                {0, 0, 0, 1}};
    Transform product = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int i = 0; i < 4; i++)
                product.rows[row][column] += outer->rows[row][i] * inner[i][column];
    return product;
}

static bool mirrors(const Transform *transform)
{
    const double(*m)[4] = transform->rows;
    return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
               m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
               m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]) <
           0;
}

static void stretch(double low[3], double high[3], const double point[3])
{
    for (int i = 0; i < 3; i++) {
        low[i] = fmin(low[i], point[i]);
        high[i] = fmax(high[i], point[i]);
    }
}

static bool add_triangles(Loader *loader, const struct aiMesh *source, const Transform *transform,
                          bool is_ground, Extent *extent)
{
    const PfPlace place = pf_place(loader->request->path, 0);
    loader->n_triangles += source->mNumFaces;
    if (loader->n_triangles > PF_MESH_MAX_TRIANGLES)
        return pf_refuse(
            loader->error, place,
            "the mesh has over %s triangles; export its collision or navigation mesh instead",
            pf_count_text(PF_MESH_MAX_TRIANGLES).text);
    const bool is_mirrored = mirrors(transform);
    for (const struct aiFace *face = source->mFaces; face < source->mFaces + source->mNumFaces;
         face++) {
        for (unsigned i = 0; face->mNumIndices == 3 && i < 3; i++) {
            const struct aiVector3D at = source->mVertices[face->mIndices[is_mirrored ? 2 - i : i]];
            double point[3];
            for (int row = 0; row < 3; row++) {
                const double *m = transform->rows[row];
                point[row] = m[0] * at.x + m[1] * at.y + m[2] * at.z + m[3];
            }
            if (!(fabs(point[0]) + fabs(point[1]) + fabs(point[2]) < 1e9))
                return pf_refuse(loader->error, place,
                                 "the mesh is damaged: a vertex is no number, or absurdly far off");
            stretch(extent->low, extent->high, point);
            if (!is_ground)
                continue;
            stretch(loader->mesh->low, loader->mesh->high, point);
            g_array_append_vals(loader->mesh->corners, point, 1);
        }
    }
    return true;
}

/** Returns NAN unless @entry is a number or a flag. */
static double number_of(const struct aiMetadataEntry *entry)
{
    switch (entry->mType) {
    case AI_BOOL:
        return *(const bool *)entry->mData;
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_UINT64:
        return (double)*(const uint64_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return NAN;
    }
}

static double find_number(const struct aiMetadata *data, const char *key, double fallback)
{
    for (unsigned i = 0; data != NULL && i < data->mNumProperties; i++)
        if (strcmp(data->mKeys[i].data, key) == 0)
            return number_of(&data->mValues[i]);
    return fallback;
}

static void add_properties(GVariantBuilder *list, const struct aiMetadata *data)
{
    for (unsigned i = 0; data != NULL && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        const double number = number_of(entry);
        const PfNumberText digits = pf_number_text(isfinite(number) ? number : 0);
        const char *text = entry->mType == AI_AISTRING
                               ? ((const struct aiString *)entry->mData)->data
                           : isfinite(number) ? digits.text
                                              : "";
        if (*text != '\0' && g_utf8_validate(text, -1, NULL) &&
            g_utf8_validate(data->mKeys[i].data, -1, NULL))
            g_variant_builder_add(list, "{ss}", data->mKeys[i].data, text);
    }
}

/** A node with triangles stands in the middle of their underside. Any other, at its origin. */
static void add_node(Loader *loader, const struct aiNode *node, const Transform *transform,
                     const Extent *extent, bool is_ground)
{
    const bool has_shape = extent->low[0] <= extent->high[0];
    double at[3], size[3];
    for (int i = 0; i < 3; i++) {
        size[i] = has_shape ? extent->high[i] - extent->low[i] : 0;
        at[i] = has_shape ? extent->low[i] + (i == 1 ? 0 : size[i] / 2) : transform->rows[i][3];
    }
    g_autofree char *name = g_utf8_make_valid(node->mName.data, -1);
    g_autoptr(GVariantBuilder) properties = g_variant_builder_new(G_VARIANT_TYPE("a{ss}"));
    add_properties(properties, node->mMetaData);
    const bool is_y_up = loader->mesh->up == PF_UP_Y;
    g_variant_builder_add(loader->mesh->nodes, PF_BAKED_NODE, name, is_ground && has_shape, at[0],
                          is_y_up ? at[1] : -at[2], is_y_up ? at[2] : at[1], size[0], size[2],
                          properties);
}

/** What hangs below an entity is only its look. */
static bool visit(Loader *loader, const struct aiNode *node, const Transform *outer, int depth,
                  bool is_in_ground, Extent *whole)
{
    if (depth > MAX_DEPTH || ++loader->n_nodes > PF_MAP_MAX_OBJECTS)
        return pf_refuse(loader->error, pf_place(loader->request->path, 0),
                         "the mesh has over %s nodes, or nests them over %d deep",
                         pf_count_text(PF_MAP_MAX_OBJECTS).text, MAX_DEPTH);
    const Transform transform = combined(outer, &node->mTransformation);
    const bool is_named = node->mName.length > 0 && (depth > 0 || node->mNumMeshes > 0);
    const bool is_ground =
        is_in_ground &&
        (!is_named || loader->request->is_ground(node->mName.data, loader->request->data));
    Extent extent = NOTHING;
    for (unsigned i = 0; i < node->mNumMeshes; i++)
        if (!add_triangles(loader, loader->scene->mMeshes[node->mMeshes[i]], &transform, is_ground,
                           &extent))
            return false;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!visit(loader, node->mChildren[i], &transform, depth + 1, is_ground, &extent))
            return false;
    if (is_named && is_in_ground)
        add_node(loader, node, &transform, &extent, is_ground);
    if (extent.low[0] <= extent.high[0]) {
        stretch(whole->low, whole->high, extent.low);
        stretch(whole->low, whole->high, extent.high);
    }
    return true;
}

static const struct aiScene *import(const char *path)
{
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        aiImportFileExWithProperties(path, aiProcess_Triangulate, NULL, options);
    aiReleasePropertyStore(options);
    return scene;
}

bool pf_triangles_load(PfTriangles *mesh, const PfBakeRequest *request, GError **error)
{
    *mesh = (PfTriangles){.corners = g_array_new(false, false, 3 * sizeof(double)),
                          .nodes = g_variant_builder_new(G_VARIANT_TYPE("a" PF_BAKED_NODE))};
    memcpy(mesh->low, NOTHING.low, sizeof mesh->low);
    memcpy(mesh->high, NOTHING.high, sizeof mesh->high);
    const PfPlace place = pf_place(request->path, 0);
    const struct aiScene *scene = import(request->path);
    if (scene == NULL) {
        g_autofree char *cause = g_utf8_make_valid(aiGetErrorString(), -1);
        return pf_refuse(error, place, "this mesh is empty or damaged: %.200s", cause);
    }
    /* Only FBX says which way is up, and counts in centimetres. */
    const PfMeshSettings *settings = &request->settings;
    mesh->up = settings->up ?: find_number(scene->mMetaData, "UpAxis", 1) == 2 ? PF_UP_Z : PF_UP_Y;
    const double scale = isnan(settings->scale)
                             ? find_number(scene->mMetaData, "UnitScaleFactor", 100) / 100
                             : settings->scale;
    const Transform root = mesh->up == PF_UP_Y ? (Transform){{{scale}, {0, scale}, {0, 0, scale}}}
                                               : (Transform){{{scale}, {0, 0, scale}, {0, -scale}}};
    Loader loader = {mesh, request, scene, .error = error};
    Extent extent = NOTHING;
    const bool is_read =
        scene->mRootNode == NULL || visit(&loader, scene->mRootNode, &root, 0, true, &extent);
    aiReleaseImport(scene);
    return is_read &&
           (mesh->corners->len > 0 ||
            pf_refuse(error, place, "this mesh is empty: it has no triangles to walk on"));
}

void pf_triangles_clear(PfTriangles *mesh)
{
    g_clear_pointer(&mesh->corners, g_array_unref);
    g_clear_pointer(&mesh->nodes, g_variant_builder_unref);
}

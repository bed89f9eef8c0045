#include "models/level/tools/mesh/bake.h"

#include "common/base/number.h"
#include "models/level/tools/mesh/floor_plan.h"
#include "models/level/tools/mesh/triangles.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_COLUMNS = 2048 * 2048, MAX_UNITS = 8000, MAX_SECONDS = 60 };

static const double MAX_RASTER_WORK = 1e9, MAX_MEMORY = 4e9;
static const double EYE_SHARE = 0.9; /* Of the body's height. */

static bool is_navigation(const PfBakeRequest *request)
{
    g_autofree char *name = g_path_get_basename(request->path);
    return isnan(request->settings.navigation)
               ? g_regex_match_simple("nav[-_ ]?mesh|navigation", name,
                                      G_REGEX_CASELESS | G_REGEX_RAW, 0)
               : request->settings.navigation != 0;
}

/** Tiles are fine enough to find doorways, and grow with the level as far as the body allows. */
static bool choose_voxels(PfVoxelSettings *voxels, const PfTriangles *mesh,
                          const PfBakeRequest *request, GError **error)
{
    const PfMeshSettings *body = &request->settings;
    const double across = mesh->high[0] - mesh->low[0], down = mesh->high[2] - mesh->low[2],
                 up = mesh->high[1] - mesh->low[1];
    const double fine = fmax(CLAMP(body->radius / 2, 0.05, 0.2), body->radius / 3);
    const double needed = ceil(20 * sqrt((across + 1) * (down + 1) / MAX_COLUMNS)) / 20;
    const double size = isnan(request->tile_size)
                            ? CLAMP(needed, fine, fmax(1.25 * body->radius, 0.5))
                            : request->tile_size;
    const double width = ceil(across / size) + 1, depth = ceil(down / size) + 1;
    const double unit = fmax(fmin(size, 0.2) / 2, up / MAX_UNITS);
    if (width * depth > MAX_COLUMNS || fmax(width, depth) > PF_LEVEL_MAX_SIDE ||
        unit > body->height / 3)
        return pf_refuse(
            error, pf_place(request->path, 0),
            "the mesh is %.0f x %.0f m and %.0f m high, which is too large for tiles of %g m; set "
            "level.mesh.scale if it is not in metres, map a sky or a backdrop to ignore in "
            "level.types, or raise level.tile_size",
            across, down, up, size);
    *voxels = (PfVoxelSettings){(int)width,
                                (int)depth,
                                (float)size,
                                (float)unit,
                                (int)fmin(ceil(body->radius / size - 1e-6), 120),
                                (int)ceil(body->height / unit - 1e-6),
                                (int)floor(body->climb / unit + 1e-6),
                                (float)body->slope,
                                is_navigation(request)};
    return true;
}

/** Far from the origin single precision is coarse, so positions are taken from the mesh's corner.
 */
static float *place_corners(const PfTriangles *mesh, double tile_size, double *work)
{
    const double *all = (const double *)mesh->corners->data;
    float *corners = g_new(float, 3 * (size_t)mesh->corners->len);
    for (size_t i = 0; i < 3 * (size_t)mesh->corners->len; i++)
        corners[i] = (float)(all[i] - mesh->low[i % 3]);
    for (const double *a = all; a < all + 3 * (size_t)mesh->corners->len; a += 9)
        *work += fabs((a[3] - a[0]) * (a[8] - a[2]) - (a[6] - a[0]) * (a[5] - a[2])) / 2 /
                 tile_size / tile_size;
    return corners;
}

static GVariant *list_seams(const PfVoxels *voxels, const PfStoreys *storeys, uint32_t width)
{
    g_autofree uint32_t(*ends)[3] = g_malloc_n(2 * (size_t)storeys->seams->len + 1, sizeof *ends);
    for (guint i = 0; i < 2 * storeys->seams->len; i++) {
        const uint32_t footing = g_array_index(storeys->seams, uint32_t, i);
        ends[i][0] = storeys->floor_of[footing];
        ends[i][1] = voxels->footings[footing].column % width;
        ends[i][2] = voxels->footings[footing].column / width;
    }
    return g_variant_new_fixed_array(G_VARIANT_TYPE("(uuuuuu)"), ends, storeys->seams->len,
                                     2 * sizeof *ends);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfVoxels, pf_voxels_clear)

static bool find_ground(PfVoxels *voxels, PfStoreys *storeys, const PfTriangles *mesh,
                        const PfVoxelSettings *settings, PfPlace place, GError **error)
{
    double work = 0;
    g_autofree float *corners = place_corners(mesh, settings->tile_size, &work);
    if (work > MAX_RASTER_WORK ||
        !pf_voxels_build(voxels, settings, corners, (int)(mesh->corners->len / 3)))
        return pf_refuse(error, place,
                         "the mesh has too much surface for tiles of %g m; raise level.tile_size",
                         settings->tile_size);
    pf_storeys_find(storeys, voxels, settings);
    if (storeys->count > PF_MESH_MAX_FLOORS)
        return pf_refuse(error, place, "the mesh has over %d floors above each other",
                         PF_MESH_MAX_FLOORS);
    return storeys->count > 0 ||
           pf_refuse(error, place,
                     "the mesh is %.3g x %.3g m, and has no ground for a body to stand on; check "
                     "level.mesh.up, "
                     "level.mesh.scale and level.body, and that its floors face upwards",
                     mesh->high[0] - mesh->low[0], mesh->high[2] - mesh->low[2]);
}

static GVariant *bake(const PfBakeRequest *request, GError **error)
{
    g_auto(PfTriangles) mesh = {0};
    g_auto(PfVoxels) voxels = {0};
    g_auto(PfStoreys) storeys = {0};
    PfVoxelSettings settings;
    if (!pf_triangles_load(&mesh, request, error) ||
        !choose_voxels(&settings, &mesh, request, error) ||
        !find_ground(&voxels, &storeys, &mesh, &settings, pf_place(request->path, 0), error))
        return NULL;
    const double eye = EYE_SHARE * request->settings.height, unit = settings.unit;
    GVariant *floors[PF_MESH_MAX_FLOORS];
    for (uint32_t i = 0; i < storeys.count; i++)
        floors[i] = pf_bake_floor(&voxels, &settings, &storeys, (uint8_t)i, (int)(eye / unit));
    /* Recast rounds the top of a span up, by as much as a unit. */
    return g_variant_new("(udddddd@*@*@*)", mesh.up, round(settings.tile_size * 1e6) / 1e6,
                         mesh.low[0], -mesh.low[2], mesh.low[1] - unit, unit, eye,
                         g_variant_new_array(NULL, floors, storeys.count),
                         list_seams(&voxels, &storeys, (uint32_t)settings.width),
                         g_variant_builder_end(mesh.nodes));
}

static void limit_self(void)
{
    g_autofree char *pages = NULL;
    g_file_get_contents("/proc/self/statm", &pages, NULL, NULL);
    const double used = g_ascii_strtod(pages ?: "0", NULL) * (double)sysconf(_SC_PAGESIZE);
    setrlimit(RLIMIT_AS,
              &(struct rlimit){(rlim_t)(used + MAX_MEMORY), (rlim_t)(used + MAX_MEMORY)});
    setrlimit(RLIMIT_CPU, &(struct rlimit){MAX_SECONDS, MAX_SECONDS});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
}

enum { BAKED = 0, REFUSED = 40 };

/** Leaves the baked mesh in @output, or the words that refuse it. */
G_NORETURN static void bake_and_end(const PfBakeRequest *request, int output)
{
    limit_self();
    GError *error = NULL;
    GVariant *baked = bake(request, &error);
    const void *data = baked != NULL ? g_variant_get_data(baked) : error->message;
    const size_t size = baked != NULL ? g_variant_get_size(baked) : strlen(error->message);
    _exit(write(output, data, size) != (ssize_t)size ? 1 : baked != NULL ? BAKED : REFUSED);
}

static GBytes *collect(pid_t child, int output, PfPlace place, GError **error)
{
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(output, false, NULL);
    const int code = file != NULL && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (code == BAKED)
        return g_mapped_file_get_bytes(file);
    if (code == REFUSED)
        pf_error_set(error, PF_ERROR_INPUT, PF_NOWHERE, "%.*s", (int)g_mapped_file_get_length(file),
                     g_mapped_file_get_contents(file));
    else
        pf_error_set(error, PF_ERROR_INPUT, place,
                     "this mesh is damaged, or needs over %.0f GB or %d s to bake",
                     MAX_MEMORY / 1e9, MAX_SECONDS);
    return NULL;
}

GBytes *pf_bake_mesh(const PfBakeRequest *request, GError **error)
{
    const PfPlace place = pf_place(request->path, 0);
    GStatBuf file;
    if (g_stat(request->path, &file) == 0 &&
        (file.st_size == 0 || file.st_size > PF_INPUT_MAX_BYTES)) {
        pf_error_set(error, PF_ERROR_INPUT, place, "%s",
                     file.st_size == 0
                         ? "the file is empty"
                         : "the mesh is over the limit of 256 MiB; export it without textures");
        return NULL;
    }
    const int output = memfd_create("mesh", MFD_CLOEXEC);
    const pid_t child = output >= 0 ? fork() : -1;
    if (child == 0)
        bake_and_end(request, output);
    if (child < 0)
        pf_error_set(error, PF_ERROR_FAILED, place, "cannot start to bake it: %s",
                     g_strerror(errno));
    GBytes *baked = child > 0 ? collect(child, output, place, error) : NULL;
    if (output >= 0)
        close(output);
    return baked;
}

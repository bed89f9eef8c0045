/* A mesh file as triangles and named nodes. */
#pragma once

#include "models/level/sim/formats/mesh.h"

enum { PF_MESH_MAX_TRIANGLES = 10000000 };

typedef struct {
    PfUpAxis up;
    GArray *corners; /* Of double[3]: metres east, up and south. Three make a triangle. */
    double low[3], high[3];
    GVariantBuilder *nodes; /* Of PF_BAKED_NODE. */
} PfTriangles;

/** Whether it succeeds or not, @mesh needs clearing. */
bool pf_triangles_load(PfTriangles *mesh, const PfBakeRequest *request, GError **error);
void pf_triangles_clear(PfTriangles *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfTriangles, pf_triangles_clear)

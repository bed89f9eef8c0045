/*
 * A model's parameters as tables. A row says what a parameter is, and which member of a struct
 * takes its value:
 *
 *   static const PfParameterField FIELDS[] = {
 *       PF_FIELD(Settings, speed, "speed", NUMBER, "How fast", "m/s", 0.1, 15, .number = 3.5),
 *       {0},
 *   };
 *
 * pf_fields_read fills the members at once, for parameters that shape a scenario. A binder fills
 * them anew for each cell.
 */
#pragma once

#include "common/model/model.h"

/** Writes @value, which is NAN if it is not set, to a member. A model may bring its own. */
typedef void PfStore(void *member, double value);

/* Whole numbers and flags take "not set" as 0. */
PfStore pf_store_double, pf_store_float, pf_store_int, pf_store_bool;

typedef struct {
    size_t offset;
    PfStore *store; /* NULL for a TEXT or PATH, whose member is a PfAssignment. */
    PfParameterSpec spec;
} PfParameterField;

/* clang-format off */
#define PF_STORE_OF(member)                                                                  \
    _Generic(member, double: pf_store_double, float: pf_store_float, int: pf_store_int,     \
             unsigned: pf_store_int, bool: pf_store_bool, PfAssignment: NULL)

/** What follows the kind is the rest of a PfParameterSpec, from its help on. */
#define PF_FIELD(type, member, path_, kind, ...)                                             \
    {offsetof(type, member), PF_STORE_OF(((type *)NULL)->member),                            \
     {.path = (path_), PF_KIND__##kind, __VA_ARGS__}}
/* clang-format on */

/* A table ends with a row that has no path. Its paths are declared after a @prefix. */

bool pf_fields_read(PfSetup *setup, const PfParameterField *fields, const char *prefix,
                    void *target, GError **error);

/** Stores what the user wrote outside any job. Refuses a path that no row has. */
bool pf_fields_set(const PfParameterField *fields, PfAssignment given, void *target,
                   GError **error);

/** Knows where in one struct or array each parameter goes. Read-only once the scenario is made. */
typedef struct PfBinder PfBinder;

PfBinder *pf_binder_new(void);
void pf_binder_free(PfBinder *binder);

/** Sends a declared parameter to a member. Of several for one member, the last that is set wins. */
void pf_binder_add(PfBinder *binder, uint32_t parameter, size_t offset, PfStore *store);

/** Declares and adds one row, for a struct that lies @base bytes into the target. */
void pf_binder_declare(PfBinder *binder, PfSetup *setup, PfParameterField field, const char *prefix,
                       size_t base);
void pf_binder_declare_all(PfBinder *binder, PfSetup *setup, const PfParameterField *fields,
                           const char *prefix, size_t base);

/** Fills every member. */
void pf_binder_apply(const PfBinder *binder, const double *values, void *target);

/** Offsets; the first is above the last if there are none. */
typedef struct {
    size_t first, last;
} PfBinderSpan;

/** Fills only the members whose parameters have changed, and returns where those lie. */
PfBinderSpan pf_binder_update(const PfBinder *binder, const PfBinding *binding, void *target);

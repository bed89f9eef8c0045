#include "common/model/binder.h"

#include <criterion/criterion.h>
#include <math.h>

typedef struct {
    double speed;
    int count;
    bool flies;
} Unit;

static const PfParameterField FIELDS[] = {
    PF_FIELD(Unit, speed, "speed", NUMBER, .number = 2),
    PF_FIELD(Unit, count, "count", INTEGER, .number = NAN),
    PF_FIELD(Unit, flies, "flies", FLAG, .number = 1),
    {0},
};

Test(binder, a_members_own_parameter_wins_while_it_is_set)
{
    g_autoptr(PfSetup) setup = pf_setup_new(NULL, 0, NULL);
    PfBinder *binder = pf_binder_new();
    pf_binder_declare_all(binder, setup, FIELDS, "", 0);
    pf_binder_declare_all(binder, setup, FIELDS, "", sizeof(Unit));
    pf_binder_declare(binder, setup, FIELDS[0], "second.", sizeof(Unit));

    Unit units[2];
    double values[] = {2, NAN, 1, 5};
    pf_binder_apply(binder, values, units);
    cr_assert(units[0].speed == 2 && units[1].speed == 5 && units[1].count == 0 && units[1].flies);

    values[3] = NAN;
    const PfBinderSpan span =
        pf_binder_update(binder, &(PfBinding){values, (uint32_t[]){3}, 1}, units);
    cr_assert(units[1].speed == 2 && span.first == sizeof(Unit) && span.last == sizeof(Unit));
    pf_binder_free(binder);
}

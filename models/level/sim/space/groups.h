/* Numbered things that are joined into groups. A group goes by its lowest number. */
#pragma once

#include <glib.h>
#include <stdint.h>

static inline void pf_groups_part(uint32_t *groups, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        groups[i] = i;
}

static inline uint32_t *pf_groups_new(uint32_t count)
{
    uint32_t *groups = g_new(uint32_t, count + 1);
    pf_groups_part(groups, count + 1);
    return groups;
}

static inline uint32_t pf_group_of(uint32_t *groups, uint32_t member)
{
    while (groups[member] != member)
        member = groups[member] = groups[groups[member]];
    return member;
}

static inline void pf_groups_join(uint32_t *groups, uint32_t one, uint32_t other)
{
    const uint32_t a = pf_group_of(groups, one), b = pf_group_of(groups, other);
    groups[MAX(a, b)] = MIN(a, b);
}

/* The open list of a best-first search: a binary heap of numbered nodes whose keys can fall. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    double key;
    uint32_t node;
} PfOpenEntry;

typedef struct {
    PfOpenEntry *entries;
    uint32_t *positions; /* Of each node that is in the heap. */
    uint32_t length;
} PfOpenList;

/** For nodes numbered below @capacity. Memory that no search reaches is never touched. */
static inline PfOpenList pf_open_list_new(size_t capacity)
{
    return (PfOpenList){g_new(PfOpenEntry, capacity), g_new(uint32_t, capacity), 0};
}

static inline void pf_open_list_clear(PfOpenList *list)
{
    g_free(list->entries);
    g_free(list->positions);
}

static inline void pf_open_list_place(PfOpenList *list, uint32_t position, PfOpenEntry entry)
{
    list->entries[position] = entry;
    list->positions[entry.node] = position;
}

static inline void pf_open_list_sift(PfOpenList *list, uint32_t position, PfOpenEntry entry)
{
    while (position > 0 && entry.key < list->entries[(position - 1) / 2].key) {
        pf_open_list_place(list, position, list->entries[(position - 1) / 2]);
        position = (position - 1) / 2;
    }
    pf_open_list_place(list, position, entry);
}

static inline void pf_open_list_push(PfOpenList *list, uint32_t node, double key)
{
    pf_open_list_sift(list, list->length++, (PfOpenEntry){key, node});
}

/** Gives a lower key to a @node that is in the list. */
static inline void pf_open_list_lower(PfOpenList *list, uint32_t node, double key)
{
    pf_open_list_sift(list, list->positions[node], (PfOpenEntry){key, node});
}

/** Removes and returns the node with the lowest key. The list is not empty. */
static inline uint32_t pf_open_list_pop(PfOpenList *list)
{
    const uint32_t best = list->entries[0].node;
    const PfOpenEntry last = list->entries[--list->length];
    uint32_t hole = 0;
    for (uint32_t child = 1; child < list->length; child = 2 * hole + 1) {
        child += list->entries[child + 1].key < list->entries[child].key;
        if (last.key <= list->entries[child].key)
            break;
        pf_open_list_place(list, hole, list->entries[child]);
        hole = child;
    }
    pf_open_list_place(list, hole, last);
    return best;
}

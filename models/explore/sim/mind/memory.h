/* The memory of entities: what is in view, what is kept and for how long, and what is done with. */
#pragma once

#include "models/explore/sim/part.h"

enum { PF_MAX_CAPACITY = 5 };

typedef enum {
    PF_MEMO_REMEMBERED = 1,
    PF_MEMO_SHORT_TERM = 2,
    PF_MEMO_LONG_TERM = 4,
    PF_MEMO_PERMANENT = 8,
    PF_MEMO_VISITED = 16,
    PF_MEMO_UNREACHABLE = 32,
    PF_MEMO_PASSED = 64, /* A mandatory goal that she has come by, knowingly or not. */
    PF_MEMO_AVOIDED = 128,
} PfExploreMemoryFlag;

typedef struct {
    int32_t last_seen, in_view_since; /* Ticks. The first lags while it is in view. */
    PfVector at;                      /* Where it was last seen. */
    uint8_t flags;
    uint8_t impressions;
    bool is_in_view;
} PfExploreMemoryEntry;

typedef struct {
    PfExploreMemoryEntry *entries; /* For each entity. */
    uint32_t *open;                /* Those remembered and not yet visited. */
    uint32_t *open_dangers;        /* The dangers among them. */
    uint32_t n_open, n_open_dangers;
    uint32_t n_remembered;
    uint32_t short_term[PF_MAX_CAPACITY + 1]; /* Longest unseen first. */
    uint32_t n_short_term, capacity;
    int32_t forget_ticks;
    int32_t oldest; /* No entry that can fade was last seen before this tick. */
} PfExploreMemory;

void pf_memory_init(PfExploreMemory *memory, const PfExploreWorld *world);
void pf_memory_clear(PfExploreMemory *memory);
void pf_memory_begin(PfExplorePlay *play);

/* An entity comes into view, or goes out of it. */
void pf_memory_notice(PfExplorePlay *play, uint32_t entity);
void pf_memory_lose_sight(PfExplorePlay *play, uint32_t entity);

/** Sets @flags on a remembered entity, which thereby leaves short-term memory. */
void pf_memory_fix(PfExplorePlay *play, uint32_t entity, unsigned flags);

/** @why is NULL for a mere glimpse, whose loss is too common to deserve a sentence. */
void pf_memory_forget(PfExplorePlay *play, uint32_t entity, const char *why);

/** Forgets what has been out of sight for too long. */
void pf_memory_decay(PfExplorePlay *play);

/** Where she thinks that it is: unless she is sure, a little off, and differently each time. */
PfVector pf_memory_recall(PfExplorePlay *play, uint32_t entity);

/* A thread that does whatever may wait for a disk, in the order asked, so that the loop need not.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** Runs on the disk's thread. */
typedef bool PfDiskWork(void *data, GError **error);

/** Runs afterwards on the loop's thread. @error is NULL if the work went well. */
typedef void PfDiskDone(void *data, const GError *error);

typedef struct PfDiskThread PfDiskThread;

PfDiskThread *pf_disk_thread_new(void);

/** Finishes all that was asked. */
void pf_disk_thread_free(PfDiskThread *disk);

/** Either function may be NULL. */
void pf_disk_thread_run(PfDiskThread *disk, PfDiskWork *work, PfDiskDone *done, void *data);

/** Readable when pf_disk_thread_collect has something to do. */
int pf_disk_thread_descriptor(const PfDiskThread *disk);

/** Calls `done` for the work that is finished; with @wait, until there is no other. */
void pf_disk_thread_collect(PfDiskThread *disk, bool wait);

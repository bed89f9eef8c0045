#include "coordinator/storage/disk_thread.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

typedef struct {
    PfDiskWork *work;
    PfDiskDone *done;
    void *data;
    GError *error;
} Operation;

struct PfDiskThread {
    pthread_t id;
    int wake;
    size_t n_uncollected;

    pthread_mutex_t lock; /* Guards what follows. */
    pthread_cond_t changed;
    GQueue waiting, finished; /* Of Operation. NULL among the waiting ends the thread. */
};

static void push(PfDiskThread *disk, GQueue *queue, Operation *operation)
{
    pthread_mutex_lock(&disk->lock);
    g_queue_push_tail(queue, operation);
    if (queue == &disk->finished)
        eventfd_write(disk->wake, 1);
    pthread_cond_broadcast(&disk->changed);
    pthread_mutex_unlock(&disk->lock);
}

static Operation *pop(PfDiskThread *disk, GQueue *queue, bool wait)
{
    pthread_mutex_lock(&disk->lock);
    while (wait && queue->length == 0)
        pthread_cond_wait(&disk->changed, &disk->lock);
    Operation *operation = g_queue_pop_head(queue);
    if (queue == &disk->finished && operation != NULL && queue->length == 0)
        eventfd_read(disk->wake, &(eventfd_t){0});
    pthread_mutex_unlock(&disk->lock);
    return operation;
}

static void *serve(void *data)
{
    PfDiskThread *disk = data;
    for (Operation *operation; (operation = pop(disk, &disk->waiting, true)) != NULL;) {
        if (operation->work != NULL)
            operation->work(operation->data, &operation->error);
        push(disk, &disk->finished, operation);
    }
    return NULL;
}

PfDiskThread *pf_disk_thread_new(void)
{
    PfDiskThread *disk = g_new(PfDiskThread, 1);
    *disk = (PfDiskThread){.wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&disk->id, NULL, serve, disk) != 0)
        g_error("cannot start a thread");
    return disk;
}

void pf_disk_thread_free(PfDiskThread *disk)
{
    pf_disk_thread_collect(disk, true);
    push(disk, &disk->waiting, NULL);
    pthread_join(disk->id, NULL);
    close(disk->wake);
    g_free(disk);
}

void pf_disk_thread_run(PfDiskThread *disk, PfDiskWork *work, PfDiskDone *done, void *data)
{
    disk->n_uncollected++;
    push(disk, &disk->waiting, g_memdup2(&(Operation){work, done, data, NULL}, sizeof(Operation)));
}

int pf_disk_thread_descriptor(const PfDiskThread *disk)
{
    return disk->wake;
}

void pf_disk_thread_collect(PfDiskThread *disk, bool wait)
{
    Operation *operation;
    while (disk->n_uncollected > 0 && (operation = pop(disk, &disk->finished, wait)) != NULL) {
        disk->n_uncollected--;
        if (operation->done != NULL)
            operation->done(operation->data, operation->error);
        g_clear_error(&operation->error);
        g_free(operation);
    }
}

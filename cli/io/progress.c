#include "io/progress.h"

#include "io/files.h"
#include "support/system.h"
#include "system/program.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

enum { TICKS_PER_SECOND = 5, UNKNOWN = -1 };

static struct {
    pthread_mutex_t lock; /* guards all but the atomics */
    pthread_cond_t stopping;
    pthread_t thread;
    bool is_running;
    const char *stage; /* NULL while paused */
    const char *job;   /* if there is one, it is shown in place of its stages */
    int job_percent;
    atomic_int percent;
    atomic_bool is_drawn;
} meter = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopping = PTHREAD_COND_INITIALIZER};

void progress_erase(void) {
    static const char blank_line[] = "\r\033[K";
    if (atomic_exchange(&meter.is_drawn, false))
        write_all(STANDARD_ERROR, blank_line, sizeof blank_line - 1);
}

static void draw(uint32_t seconds) {
    if (!meter.stage || !can_draw_on_terminal())
        return; /* paused, or a background job */
    const char *name = meter.job ? meter.job : meter.stage;
    int percent = meter.job ? meter.job_percent : meter.percent;
    if (percent == UNKNOWN)
        print_to_stderr("\rpermkit: %s (%u s)\033[K", name, seconds);
    else
        print_to_stderr("\rpermkit: %s, %d%% (%u s)\033[K", name, percent, seconds);
    meter.is_drawn = true;
}

/* Returns false when the run is over. */
static bool wait_for_tick(void) {
    const struct timespec deadline = pk_deadline_in(1000 / TICKS_PER_SECOND);
    while (meter.is_running && pthread_cond_timedwait(&meter.stopping, &meter.lock, &deadline) == 0)
        continue;
    return meter.is_running;
}

static void *keep_drawing(void *unused) {
    pthread_mutex_lock(&meter.lock);
    for (uint32_t ticks = 0; wait_for_tick();) {
        ticks += meter.stage != NULL; /* time spent waiting for someone to type is not work */
        if (ticks >= TICKS_PER_SECOND)
            draw(ticks / TICKS_PER_SECOND);
    }
    pthread_mutex_unlock(&meter.lock);
    return unused;
}

void progress_start(void) {
    if (!is_terminal(STANDARD_ERROR))
        return;
    pthread_mutex_lock(&meter.lock);
    meter.is_running = pk_start_thread(&meter.thread, keep_drawing, NULL);
    pthread_mutex_unlock(&meter.lock);
}

void progress_stage(const char *name) {
    pthread_mutex_lock(&meter.lock);
    meter.stage = name;
    meter.percent = UNKNOWN;
    if (!name)
        progress_erase();
    pthread_mutex_unlock(&meter.lock);
}

static int percent_of(uint64_t done, uint64_t total) {
    return total > 0 ? (int)(100.0 * (double)done / (double)total) : UNKNOWN;
}

void progress_job(const char *name, uint64_t done, uint64_t total) {
    pthread_mutex_lock(&meter.lock);
    meter.stage = meter.job = name;
    meter.job_percent = percent_of(done, total);
    pthread_mutex_unlock(&meter.lock);
}

void progress_update(void *unused, uint64_t done, uint64_t total) {
    (void)unused;
    atomic_store_explicit(&meter.percent, percent_of(done, total), memory_order_relaxed);
}

void progress_pause(void) {
    progress_stage(NULL);
}

void progress_stop(void) {
    progress_pause();
    pthread_mutex_lock(&meter.lock);
    bool was_running = meter.is_running;
    meter.is_running = false;
    pthread_cond_signal(&meter.stopping);
    pthread_mutex_unlock(&meter.lock);
    if (was_running)
        pthread_join(meter.thread, NULL);
}

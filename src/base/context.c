#include "base/context.h"

#include "support/bits.h"
#include "support/cpu.h"
#include "support/pages.h"
#include "support/parallel.h"
#include "support/system.h"

#include <stdlib.h>

static const pk_context defaults = {
    .isa_limit = UINT32_MAX,
    .error_index = PK_NONE,
    .error_first_index = PK_NONE,
};

static const pk_context *settings(const pk_context *context) {
    return context ? context : &defaults;
}

pk_context *pk_context_new(void) {
    pk_context *context = malloc(sizeof *context);
    if (context)
        *context = defaults;
    return context;
}

pk_context pk_child_context(const pk_context *parent) {
    pk_context child = defaults;
    child.isa_limit = settings(parent)->isa_limit;
    child.allocator = settings(parent)->allocator;
    child.pool = settings(parent)->pool;
    child.pages = settings(parent)->pages;
    return child;
}

void pk_context_free(pk_context *context) {
    free(context);
}

void pk_context_set_threads(pk_context *context, uint32_t threads) {
    if (context)
        context->threads = threads;
}

void pk_context_limit_isa(pk_context *context, pk_isa limit) {
    if (context)
        context->isa_limit = limit;
}

void pk_context_set_allocator(pk_context *context, const pk_allocator *allocator) {
    if (context)
        context->allocator = allocator ? *allocator : defaults.allocator;
}

void pk_context_set_progress(pk_context *context, pk_progress_fn *progress, void *user) {
    if (!context)
        return;
    context->progress = progress;
    context->progress_user = user;
}

void pk_context_set_cancel(pk_context *context, pk_cancel_fn *cancel, void *user) {
    if (!context)
        return;
    context->cancel = cancel;
    context->cancel_user = user;
}

void pk_context_lend(pk_context *context, struct thread_pool *pool, struct shared_pages *pages) {
    if (!context)
        return;
    context->pool = pool;
    context->pages = pages;
}

struct thread_pool *pk_context_pool(const pk_context *context) {
    return settings(context)->pool;
}

uint32_t pk_context_threads(const pk_context *context) {
    uint32_t threads = settings(context)->threads;
    return (uint32_t)min_size(threads > 0 ? threads : pk_available_cores(), PK_MAX_THREADS);
}

pk_isa pk_context_isa(const pk_context *context) {
    pk_isa best = pk_cpu_has(PK_CPU_AVX512) ? PK_ISA_AVX512
                  : pk_cpu_has(PK_CPU_AVX2) ? PK_ISA_AVX2
                                            : PK_ISA_PORTABLE;
    return (pk_isa)min_size(best, settings(context)->isa_limit);
}

uint32_t pk_error_index(const pk_context *context) {
    return settings(context)->error_index;
}

uint32_t pk_error_array(const pk_context *context) {
    return settings(context)->error_array;
}

uint32_t pk_error_first_index(const pk_context *context) {
    return settings(context)->error_first_index;
}

pk_status pk_blame_second_array(pk_context *context, pk_status status) {
    if (context && status != PK_OK && context->error_index != PK_NONE)
        context->error_array = 1;
    return status;
}

void *pk_allocate(pk_context *context, size_t count, size_t element_size) {
    const pk_allocator *allocator = &settings(context)->allocator;
    if (!allocator->allocate)
        return pk_pages_new_in(settings(context)->pages, count, element_size);
    size_t size;
    if (__builtin_mul_overflow(count, element_size, &size))
        return NULL;
    void *array = allocator->allocate(allocator->user, max_size(size, 1));
    return array ? memset(array, 0, size) : NULL;
}

void pk_release(pk_context *context, void *array) {
    const pk_allocator *allocator = &settings(context)->allocator;
    if (!allocator->allocate)
        pk_pages_free_in(settings(context)->pages, array);
    else if (array && allocator->release)
        allocator->release(allocator->user, array);
}

void pk_report_progress(const pk_context *context, uint64_t done, uint64_t total) {
    if (context && context->progress)
        context->progress(context->progress_user, done, total);
}

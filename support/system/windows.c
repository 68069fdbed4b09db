/* Windows gives huge pages only to a process with a special privilege, so these are small ones. */
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier): asks for rand_s() */
#define WIN32_LEAN_AND_MEAN

#include "support/system.h"

#include "support/system/common.h"

#include <malloc.h>
#include <stdlib.h>
#include <windows.h>

size_t pk_page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

void *pk_map_huge_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void pk_unmap_pages(void *start, size_t size) {
    (void)size;
    VirtualFree(start, 0, MEM_RELEASE);
}

void *pk_malloc_huge_pages(size_t size) {
    return malloc(size);
}

void *pk_malloc_aligned(size_t alignment, size_t size) {
    return _aligned_malloc(size, alignment);
}

void pk_free_aligned(void *block) {
    _aligned_free(block);
}

/* The default stack is a megabyte or more, and costs only the pages that are reached. */
bool pk_start_thread(pthread_t *thread, pk_thread_fn *run, void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

/* A process that spans groups of 64 processors has no mask. */
uint32_t pk_available_cores(void) {
    DWORD_PTR allowed, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != 0)
        return (uint32_t)__builtin_popcountll(allowed);
    DWORD active = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return active > 0 ? active : 1;
}

uint64_t pk_fresh_seed(void) {
    unsigned int high, low;
    if (rand_s(&high) != 0 || rand_s(&low) != 0)
        return pk_seed_from_clock();
    return (uint64_t)high << 32 | low;
}

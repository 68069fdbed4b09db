/* Finds the solutions that a call names, and how to build and run each. */
#ifndef PROBLEMS_TESTING_SOLUTION_H
#define PROBLEMS_TESTING_SOLUTION_H

#include "problems/testing/system/processes.h"

/* What the user has said of all solutions. */
struct solution_settings {
    const char *with; /* the command that runs any file; may be NULL */
    double seconds;   /* 0 for the language's usual limit */
    uint64_t megabytes;
    bool uses_files;
};

struct solution {
    struct path name;                /* as it was given, or found in a folder */
    const struct language *language; /* NULL if the file runs as it is, or by --with */
    struct command_line build, run;  /* `build` has no program if there is nothing to build */
    double seconds;
};

/* All zeros is an empty list. Free `list`. */
struct solutions {
    struct solution *list;
    size_t count;
    bool has_folder;
};

/* Adds a file, or those in a folder. Fails if one cannot be read, or a program for it is missing.
 */
bool add_solutions(struct solutions *solutions, const char *path,
                   const struct solution_settings *settings);

/* Makes all ready for `build` to run in this folder, which must be new, and completes both
 * commands. */
bool prepare_build(struct solution *solution, const char *folder,
                   const struct solution_settings *settings);

/* Call it after a successful build. */
bool finish_build(const struct solution *solution, const struct solution_settings *settings);

#endif

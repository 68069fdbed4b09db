/* The names that the tools of Java need, whatever a solution's file is called. */
#ifndef PROBLEMS_TESTING_JAVA_H
#define PROBLEMS_TESTING_JAVA_H

#include "io/phrase.h"

/* Both are Main if the source does not show them. They hold no quote and no slash. */
struct java_names {
    struct phrase file; /* of the public type */
    struct phrase main; /* of the class with the method main, as java takes it: a.b.Outer$Inner */
};

struct java_names find_java_names(pk_string source);

#endif

/* The former names of io/fatal.h, for the files that still use them. */
#ifndef IO_SUDDEN_END_H
#define IO_SUDDEN_END_H

#include "io/fatal.h"

#define sudden_end_fail fatal_error
#define sudden_end_changed_input fatal_input_changed

#endif

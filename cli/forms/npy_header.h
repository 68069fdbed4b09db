/* The former name of npy/header.h, for the files that still use it. */
#include "npy/header.h"

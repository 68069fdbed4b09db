/* The module's functions, one table for each topic. permkit/_core.pyi describes them. */
#ifndef PYTHON_FUNCTIONS_H
#define PYTHON_FUNCTIONS_H

#include <Python.h>

extern PyMethodDef arrow_functions[];
extern PyMethodDef key_functions[];
extern PyMethodDef object_functions[];
extern PyMethodDef permutation_functions[];
extern PyMethodDef ranking_functions[];
extern PyMethodDef row_functions[];

/* Python passes each function its module, which none of them needs. */
#define UNUSED_MODULE PyObject *Py_UNUSED(module)

#endif

/* permkit._core: libpermkit for the package's Python side, which checks arguments, makes the arrays
 * for results and words the errors. It has no state. */
#include "functions.h"

#include "permkit.h"

static int fill_module(PyObject *module) {
    PyMethodDef *const tables[] = {
        arrow_functions, key_functions, object_functions, permutation_functions, ranking_functions,
        row_functions,   NULL};
    for (PyMethodDef *const *table = tables; *table; table++)
        if (PyModule_AddFunctions(module, *table) < 0)
            return -1;
    return PyModule_AddStringConstant(module, "VERSION", pk_version());
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, fill_module},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "permkit._core",
                                 .m_slots = slots};

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}

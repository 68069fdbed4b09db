/* The console, which takes and gives UTF-16 whatever its code page is. */
#ifndef SYSTEM_WINDOWS_CONSOLE_H
#define SYSTEM_WINDOWS_CONSOLE_H

#include "system/windows/calls.h"

bool is_console(HANDLE handle);

/* As read_some() and write_all(), in UTF-8. A read needs room for 8 bytes or more. */
ptrdiff_t read_console(HANDLE console, char *buffer, size_t size);
int write_console(HANDLE console, const char *bytes, size_t size);

#endif

/* Has the compiler check a format, which is the function's nth parameter, against what follows. */
#ifndef IO_PRINTF_LIKE_H
#define IO_PRINTF_LIKE_H

/* To GCC on Windows, plain `printf` means Microsoft's old dialect, which we do not link. */
#ifdef __clang__
#define PRINTF_DIALECT printf
#else
#define PRINTF_DIALECT gnu_printf
#endif

#define PRINTF_LIKE(n) __attribute__((format(PRINTF_DIALECT, n, (n) + 1)))

#endif

/* The running program, as each system has it: its start, its terminal, and what may end it. */
#ifndef SYSTEM_PROGRAM_H
#define SYSTEM_PROGRAM_H

#include <stdbool.h>

/* The first call of main(). Readies the standard streams, and gives the arguments in UTF-8. False
 * without memory. */
bool start_program(int *argc, char ***argv);

/* Whether a line may be drawn and erased on standard error, which is a terminal. A job in the
 * background may not. */
bool can_draw_on_terminal(void);

/* It may run on any thread. On Windows that is one of its own, while all others go on. */
typedef void signal_handler(int number);

/* Catches what would end the program. A fault cannot wait, since its instruction would only run
 * again; a request, such as Ctrl-C, can. What our parent has us ignore stays ignored. */
void catch_signals(signal_handler *on_fault, signal_handler *on_request);

/* Catches the fault of reading a mapped file that has shrunk. */
void catch_lost_pages(void (*handler)(int number, const void *address));

/* Ends the program as that signal would have, at the latest when its handler returns. */
void raise_uncaught(int number);

/* For a thread that knows that another is ending the program. */
_Noreturn void wait_for_the_end(void);

#endif

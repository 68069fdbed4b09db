#include "system/program.h"
#include "system/windows/calls.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <signal.h>
#include <stdlib.h>
#include <wchar.h>

/* One block holds the pointers and then the words. NULL without memory. */
static char **narrow_words(wchar_t *const *words, size_t count) {
    size_t room = 0;
    for (size_t i = 0; i < count; i++)
        room += MOST_BYTES_PER_UNIT * wcslen(words[i]) + 1;
    char **narrow = calloc(1, (count + 1) * sizeof *narrow + room);
    for (size_t i = 0, used = 0; narrow && i < count; i++) {
        narrow[i] = (char *)(narrow + count + 1) + used;
        narrow_text(words[i], narrow[i], room - used);
        used += strlen(narrow[i]) + 1;
    }
    return narrow;
}

/* main() gets its arguments in a code page that lacks most letters. */
bool start_program(int *argc, char ***argv) {
    for (int stream = STANDARD_INPUT; stream <= STANDARD_ERROR; stream++)
        _setmode(stream, _O_BINARY);
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = words ? narrow_words(words, (size_t)*argc) : NULL;
    LocalFree(words);
    return *argv != NULL;
}

/* A console from before Windows 10 would show the escapes as text. */
bool can_draw_on_terminal(void) {
    HANDLE console = handle_of(STANDARD_ERROR);
    DWORD mode;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static signal_handler *request_handler;

/* Our handler may put the request off. This must not return meanwhile, since Windows would then end
 * a program whose window is closing. */
static BOOL WINAPI on_console_event(DWORD event) {
    (void)event;
    request_handler(SIGINT);
    wait_for_the_end();
}

void catch_signals(signal_handler *on_fault, signal_handler *on_request) {
    signal(SIGABRT, on_fault);
    signal(SIGFPE, on_fault);
    signal(SIGILL, on_fault);
    signal(SIGSEGV, on_fault);
    request_handler = on_request;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

/* map_file() makes a copy, which cannot lose a page. */
void catch_lost_pages(void (*handler)(int number, const void *address)) {
    (void)handler;
}

void raise_uncaught(int number) {
    enum { ABORTED = 3 }; /* as after abort() */
    TerminateProcess(GetCurrentProcess(), number == SIGINT ? STATUS_CONTROL_C_EXIT : ABORTED);
}

_Noreturn void wait_for_the_end(void) {
    for (;;)
        Sleep(INFINITE);
}

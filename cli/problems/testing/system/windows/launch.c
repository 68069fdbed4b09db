#include "problems/testing/system/windows/launch.h"

#include "io/strings.h"
#include "support/bits.h"

#include <ctype.h>
#include <stdlib.h>
#include <wchar.h>

/* A text of UTF-16 that grows, and may hold NULs. One more always follows it. */
struct wide_text {
    wchar_t *data;
    size_t size;
    bool lacks_memory;
};

static void add_wide(struct wide_text *text, const wchar_t *units, size_t count) {
    wchar_t *data = realloc(text->data, (text->size + count + 1) * sizeof *data);
    text->lacks_memory |= !data;
    if (!data)
        return;
    wmemcpy(data + text->size, units, count);
    text->data = data;
    text->size += count;
    data[text->size] = L'\0';
}

static void add_text(struct wide_text *text, const char *more) {
    wchar_t wide[sizeof(struct path)];
    const int count =
        MultiByteToWideChar(CP_UTF8, 0, more, (int)strlen(more), wide, COUNT_OF(wide));
    add_wide(text, wide, (size_t)count);
}

/* ---- The command line ---- */

/* Some programs read their options from the raw line, so those get no quotes. */
static bool needs_quotes(const char *word) {
    const char *at = word;
    while (isalnum((uint8_t)*at) || is_one_of(*at, "-+_.:/\\"))
        at++;
    return *at || at == word;
}

/* So that the C library gives the word back. It takes backslashes in pairs, but only before a
 * quote. No word has a quote of its own, since no file's name can. */
static void add_word(struct wide_text *line, const char *word) {
    const bool is_quoted = needs_quotes(word);
    add_text(line, is_quoted ? "\"" : "");
    add_text(line, word);
    for (size_t end = strlen(word); is_quoted && end > 0 && word[end - 1] == '\\'; end--)
        add_text(line, "\\");
    add_text(line, is_quoted ? "\"" : "");
}

static void add_arguments(struct wide_text *line, const struct command_line *command) {
    for (const char *next = NULL; (next = next_argument(command, next));) {
        add_text(line, " ");
        add_word(line, next);
    }
}

/* ---- The environment ---- */

static void begin_variable(struct wide_text *block, const char *name) {
    add_text(block, name);
    add_text(block, "=");
}

static void end_variable(struct wide_text *block) {
    add_wide(block, L"", 1);
}

static void add_variable(struct wide_text *block, const char *name, const char *value) {
    begin_variable(block, name);
    add_text(block, value);
    end_variable(block);
}

/* Whether the first `size` units of a block set the same variable as `entry`. */
static bool is_set_in(const wchar_t *block, size_t size, const wchar_t *entry) {
    for (const wchar_t *own = block; own < block + size; own += wcslen(own) + 1)
        if (_wcsnicmp(own, entry, wcscspn(own, L"=") + 1) == 0)
            return true;
    return false;
}

static void inherit_other_variables(struct wide_text *block) {
    const size_t own_size = block->size;
    wchar_t *all = GetEnvironmentStringsW();
    block->lacks_memory |= !all;
    for (const wchar_t *entry = all; !block->lacks_memory && *entry; entry += wcslen(entry) + 1)
        if (!is_set_in(block->data, own_size, entry))
            add_wide(block, entry, wcslen(entry) + 1);
    if (all)
        FreeEnvironmentStringsW(all);
}

/* ---- The process ---- */

struct texts {
    struct wide_text program, line, environment;
};

static void call_directly(struct texts *texts, const struct command_line *command) {
    add_text(&texts->program, command->program.text);
    add_word(&texts->line, command->program.text);
    add_arguments(&texts->line, command);
}

/* cmd expands % even within quotes, but not in a variable's value. */
static void call_through_shell(struct texts *texts, const struct command_line *command) {
    wchar_t system_folder[MAX_PATH];
    add_wide(&texts->program, system_folder, GetSystemDirectoryW(system_folder, MAX_PATH));
    add_text(&texts->program, "\\cmd.exe");
    add_text(&texts->line, "cmd /d /v:off /s /c \"\"%PERMKIT_PROGRAM%\"");
    add_text(&texts->line, command->shell_words.text);
    add_text(&texts->line, "%PERMKIT_ARGUMENTS%\"");
    add_variable(&texts->environment, "PERMKIT_PROGRAM", command->program.text);
    begin_variable(&texts->environment, "PERMKIT_ARGUMENTS");
    add_text(&texts->environment, " "); /* to cmd, an empty variable is not set */
    add_arguments(&texts->environment, command);
    end_variable(&texts->environment);
}

static bool is_batch_file(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (_stricmp(extension, ".bat") == 0 || _stricmp(extension, ".cmd") == 0);
}

static struct texts write_texts(const struct run_request *request) {
    const struct command_line *command = &request->command;
    struct texts texts = {0};
    if (*command->shell_words.text || is_batch_file(command->program.text))
        call_through_shell(&texts, command);
    else
        call_directly(&texts, command);
    add_variable(&texts.environment, "TEMP", request->folder.text);
    add_variable(&texts.environment, "TMP", request->folder.text);
    add_variable(&texts.environment, "TMPDIR", request->folder.text);
    inherit_other_variables(&texts.environment);
    return texts;
}

/* In a group of its own, the process does not get our Ctrl-C. */
static DWORD create_process(const struct run_request *request, STARTUPINFOEXW *startup,
                            HANDLE *process) {
    const DWORD flags =
        CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    const struct texts texts = write_texts(request);
    PROCESS_INFORMATION created = {0};
    DWORD error = 0;
    if (texts.program.lacks_memory || texts.line.lacks_memory || texts.environment.lacks_memory)
        error = ERROR_NOT_ENOUGH_MEMORY;
    else if (CreateProcessW(texts.program.data, texts.line.data, NULL, NULL, TRUE, flags,
                            texts.environment.data, widen_path(request->folder.text).text,
                            &startup->StartupInfo, &created))
        CloseHandle(created.hThread);
    else
        error = GetLastError();
    free(texts.program.data);
    free(texts.line.data);
    free(texts.environment.data);
    *process = created.hProcess;
    return error;
}

DWORD launch(const struct run_request *request, HANDLE streams[STREAMS], HANDLE job,
             HANDLE *process) {
    enum { ATTRIBUTES = 2 };
    max_align_t room[32];
    STARTUPINFOEXW startup = {
        {sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = streams[INPUT_STREAM],
         .hStdOutput = streams[OUTPUT_STREAM], .hStdError = streams[ERROR_STREAM]},
        .lpAttributeList = (void *)room};
    if (!InitializeProcThreadAttributeList(startup.lpAttributeList, ATTRIBUTES, 0,
                                           &(SIZE_T){sizeof room}))
        return GetLastError();
    const bool is_ready =
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams, STREAMS * sizeof *streams, NULL, NULL) &&
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &job,
                                  sizeof job, NULL, NULL);
    const DWORD error = is_ready ? create_process(request, &startup, process) : GetLastError();
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return error;
}

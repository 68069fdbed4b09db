#!/usr/bin/env bats
# The Windows program under Wine: its names of files, its encodings, and `permkit test`.

load ../common/harness

# One program stands in for solutions and tools. Its name says what it does.
write_actor() {
    cat <<'END'
#include <stdio.h>
#include <windows.h>

/* Each argument on a line, in UTF-8. */
static void log_arguments(wchar_t **argv) {
    FILE *log = _wfopen(_wgetenv(L"LOG"), L"ab");
    for (char text[2000]; *++argv; fprintf(log, "%s\n", text))
        WideCharToMultiByte(CP_UTF8, 0, *argv, -1, text, sizeof text, NULL, NULL);
    fclose(log);
}

static int descend(int depth) {
    volatile char frame[1000] = {0};
    return depth > 0 ? descend(depth - 1) + frame[0] : 0;
}

/* The child beats in the log, so a log that stays empty shows that it has ended. */
static void start_child(wchar_t *self) {
    wchar_t line[2000] = L"child beats ";
    GetCurrentDirectoryW(1000, line + wcslen(line));
    CreateProcessW(self, line, NULL, NULL, FALSE, DETACHED_PROCESS, NULL,
                   NULL, &(STARTUPINFOW){sizeof(STARTUPINFOW)}, &(PROCESS_INFORMATION){0});
    while (GetFileAttributesW(_wgetenv(L"LOG")) == INVALID_FILE_ATTRIBUTES)
        Sleep(10);
}

int wmain(int argc, wchar_t **argv) {
    wchar_t self[2000];
    GetModuleFileNameW(NULL, self, 2000);
    const wchar_t *name = wcsrchr(self, L'\\');
    volatile int zero = 0, n = 0;
    for (int i = 0; i < 3000 && argc > 1 && !wcscmp(argv[1], L"beats"); i++, Sleep(20))
        log_arguments(argv);
    if (argc > 1)
        log_arguments(argv);
    if (argc > 1 && !wcscmp(argv[argc - 1], L"solution.exe"))
        return !CopyFileW(_wgetenv(L"BUILT"), L"solution.exe", FALSE);
    if (wcsstr(name, L"parent"))
        start_child(self);
    if (wcsstr(name, L"sleeps"))
        Sleep(60000);
    while (wcsstr(name, L"floods"))
        printf("%9999d", 1);
    if (wcsstr(name, L"null"))
        *(volatile int *)(intptr_t)zero = 1;
    if (wcsstr(name, L"divides"))
        return 7 / zero;
    if (wcsstr(name, L"minus"))
        return fputs("the reason\n", stderr), -1;
    if (wcsstr(name, L"deep")) /* Wine may end a real overflow with status 0 */
        RaiseException(STATUS_STACK_OVERFLOW, 0, 0, NULL);
    if (wcsstr(name, L"solution"))
        descend(20000);
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) /* right for one item */
        printf("%d\n", i);
    return 0;
}
END
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    write_actor | x86_64-w64-mingw32-gcc-posix -municode -x c - -o actor.exe
    x86_64-w64-mingw32-gcc-posix "$PROJECT/problems/championship/solution.c" -o right.exe
    export LOG=$BATS_FILE_TMPDIR/log BUILT=$BATS_FILE_TMPDIR/actor.exe
    export LC_ALL=C.UTF-8 # Wine reads names by the locale
    unset CC CXX
}

# actors PATH...
actors() {
    rm -f "$LOG"
    for path; do
        mkdir -p "$(dirname "$path")"
        cp "$BUILT" "$path"
    done
}

# marks ARGUMENTS ROWS: each solution's name, verdict and reason, on the tests of one team.
marks() {
    gives "permkit test championship --max-size 1 $1 | cut -f 1,2,8 | sed 1d; true" "${@:2}"
}

# was_called_with LINES: the log, without its repeats and the folder of the test.
was_called_with() {
    gives "awk '!seen[\$0]++' '$LOG' | sed 's/^Z:.*\\\\work\\\\//; s/^import .*/SCRIPT/'" "$1"
}

@test "the program needs only the DLLs of Windows itself" {
    gives "x86_64-w64-mingw32-objdump -p '$PERMKIT_BUILD/../permkit.exe' | sed -n 's/.*DLL Name: //p'" \
        'ADVAPI32.dll\nKERNEL32.dll\nmsvcrt.dll\nSHELL32.dll\n'
}

@test "names may have Cyrillic and spaces, and input may be PowerShell's UTF-16" {
    mkdir 'мои тесты'
    permkit generate cards --size 500 --seed 1 -o 'мои тесты\тест 1.txt'
    permkit solve cards 'мои тесты/тест 1.txt' >answer
    exits 0 "permkit check cards 'мои тесты/тест 1.txt' answer" 'ok 500 books'
    sed 's/$/\r/' 'мои тесты/тест 1.txt' | iconv -t UTF-16 >wide
    gives 'permkit solve cards <wide | cmp - answer' ''
    gives 'cat wide | permkit solve cards | cmp - answer' ''
    gives 'permkit solve cards wide -o wide && cmp wide answer' ''
    exits 1 "permkit solve cards 'нет такого'" 'нет такого: cannot read'
}

@test "a right program is accepted with its CRLF, and gets no figure that Wine does not tell" {
    cp "$BATS_FILE_TMPDIR/right.exe" .
    permkit test championship right.exe --max-size 2 >report
    grep -E '^[0-9]+-[a-z-]+-2 +accepted +- s +- MB$' report
    gives 'tail -n 1 report' "accepted: $(($(wc -l <report) - 1)) tests\n"
}

@test "a wrong program is caught and shrunk" {
    actors wrong.exe
    exits 3 'permkit test championship wrong.exe --save small >report'
    gives 'cat small' '2\nb\na\n'
    gives "grep -A 2 '^output' report" 'output:\n    1\n    2\n'
}

@test "a crash is put in words" {
    actors class/{null,divides,deep,minus}.exe
    put class/text.exe 'no program\n'
    marks 'class 2>from-wine' 'class/deep.exe\tcrash\tit was ended by exception 0xC00000FD (stack overflow)
class/divides.exe\tcrash\tit was ended by exception 0xC0000094 (division by zero)
class/minus.exe\tcrash\tit exited with status -1: the reason
class/null.exe\tcrash\tit was ended by exception 0xC0000005 (access violation)
class/text.exe\tcrash\tWindows would not start it (error 193)\n'
}

@test "endless output is stopped" {
    actors floods.exe
    marks 'floods.exe floods.exe' "$(printf 'floods.exe\twrong-format\tit wrote more than 16000000 bytes\\n%.0s' 1 2)"
}

# Sets FOLDER to the temporary one, as Linux names it.
child_has_ended() {
    FOLDER=$(sed -n 's,\\,/,g; s,/run-1$,,p' "$LOG" | head -n 1)
    FOLDER=${WINEPREFIX:-$HOME/.wine}/dosdevices/${FOLDER,}
    [[ $FOLDER == */permkit-* && -d ${FOLDER%/*} ]]
    for _ in {1..20}; do
        rm -f "$LOG"
        sleep 0.2
        [[ -e $LOG ]] || return 0
    done
    return 1
}

@test "a time limit ends the solution and its child, and leaves no folder" {
    actors parent-sleeps.exe
    gives "permkit test championship parent-sleeps.exe --time 0.1 | tail -n 1; true" \
        'time-limit: it had not ended after 1.2 s by the clock\n'
    child_has_ended
    [[ ! -e $FOLDER ]]
}

@test "a solution that ends by itself leaves no child either" {
    actors parent.exe
    permkit test championship parent.exe --max-size 1 >report
    child_has_ended
}

@test "Ctrl-C ends them too, and so does the death of permkit" {
    for signal in INT KILL; do
        actors parent-sleeps.exe
        env --default-signal permkit test championship parent-sleeps.exe --time 100 >report 3>&- &
        timeout 30 sh -c "until [ -s '$LOG' ]; do sleep 0.05; done"
        kill -$signal $!
        wait $! || true
        child_has_ended
        gives 'cat report' ''
        if [[ $signal == INT ]]; then exits 2 "ls -d '$FOLDER'*"; else rm -r "$FOLDER"; fi
    done
}

@test "a class is marked from a folder with Cyrillic and spaces" {
    actors '9 класс/Иван Петров.EXE' '9 класс/Ян & null.exe'
    put '9 класс/заметки.txt' ''
    marks "'9 класс'" '9 класс/Иван Петров.EXE\taccepted\tNA
9 класс/Ян & null.exe\tcrash\tit was ended by exception 0xC0000005 (access violation)\n' \
        'skipped 9 класс/заметки.txt'
}

@test "a compiler is found by its name, and what it builds has a large stack" {
    actors 'my tools/g++.exe'
    put 'моё решение.cpp' ''
    WINEPATH="$PWD/my tools" marks . './моё решение.cpp\taccepted\tNA\n' 'skipped ./my tools'
    was_called_with '-O2\n-x\nc++\nмоё решение.cpp\n-o\nsolution.exe\n'
    put a.c ''
    exits 1 'permkit test cards a.c' "needs the program 'gcc'" "Nor was 'clang'"
}

@test "Python is py -3 or python, but not the Store's stub" {
    actors launcher/py.exe WindowsApps/python.exe
    put class.py ''
    export WINEPATH="$PWD/WindowsApps"
    exits 1 'permkit test cards class.py' "needs the program 'py'"
    mkdir class WindowsApps/PythonSoftwareFoundation.Python.3.12
    mv class.py class/a.py
    marks class 'class/a.py\taccepted\tNA\n'
    rm "$LOG"
    WINEPATH="$WINEPATH;$PWD/launcher" marks class 'class/a.py\taccepted\tNA\n'
    was_called_with '-3\n-I\n-Xutf8\n-c\nSCRIPT\nclass\\a.py\n-IB\n'
}

@test "cmd reads the words of --with, but not the name of the file" {
    actors 'my tools/node.exe'
    mkdir class
    put 'class/я 5% & ^!.js' ''
    marks "class --with '\"my tools/node\" %OS% \"two words\"'" 'class/я 5% & ^!.js\taccepted\tNA\n'
    was_called_with 'Windows_NT\ntwo words\nclass\\я 5% & ^!.js\n'
    marks "class --with 'my tools\\node.exe'" 'class/я 5% & ^!.js\taccepted\tNA\n'
}

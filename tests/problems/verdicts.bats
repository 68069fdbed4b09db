#!/usr/bin/env bats
# `permkit test` on real sources: all those in problems/, and one in each other language.

load ../common/harness

# gives_verdicts PROBLEM [NAME...]: the NAMEs in wrong/ print too few or too many numbers. A folder
# runs every test, which would take the slow solutions too long.
gives_verdicts() {
    local folder=$PROJECT/problems/$1 source verdict
    permkit test "$1" "$folder"/solution.{c,cpp,py} >marks
    gives 'cut -f 2 marks' 'verdict\naccepted\naccepted\naccepted\n'
    attempt "permkit test $1 '$folder/wrong' >marks"
    for source in "$folder"/wrong/*; do
        [[ " $* " == *" ${source##*/} "* ]] && verdict=wrong-format || verdict=wrong-answer
        grep -F "$source"$'\t'$verdict marks
    done
    for source in "$folder"/slow/*; do
        gives "permkit test $1 '$source' --json | jq -r .verdict; ((PIPESTATUS == 3))" 'time-limit\n'
    done
}

@test "the solutions of inversions get their verdicts" {
    gives_verdicts inversions feof-loop.c first-line-as-count.c limit-less-one.c one-line.c
}

@test "the solutions of championship get their verdicts" {
    gives_verdicts championship limit-less-one.c
}

@test "the solutions of cards get their verdicts" {
    gives_verdicts cards
}

@test "the plain solutions of cards need distinct titles, and ours does not" {
    cp "$PROJECT"/problems/cards/solution.{c,cpp} .
    gives 'permkit test cards solution.c solution.cpp --repeats --max-size 100 | cut -f 2; true' \
        'verdict\naccepted\nwrong-answer\n'
}

@test "Pascal is built and run" {
    cat >'my work.pas' <<'END'
uses math;
var names: array[1..100] of string; used: array[1..100] of boolean; n, i, j, best: longint;
begin
  readln(n);
  for i := 1 to n do readln(names[i]);
  for i := 1 to n do begin
    best := 0;
    for j := 1 to n do
      if not used[j] and ((best = 0) or (names[j] + names[best] < names[best] + names[j])) then best := j;
    used[best] := true;
    writeln(best)
  end
end.
END
    sed 's/names\[j\] + names\[best\] </names[j] </' 'my work.pas' >wrong.pas
    put math.pas 'begin\n  nothing\nend.\n'
    gives 'permkit test championship ./*.pas --max-size 100 >marks; cut -f 2 marks' \
        'verdict\ncompile-error\naccepted\nwrong-answer\n'
    grep -F 'Identifier not found' marks
    gives 'ls -A' 'marks\nmath.pas\nmy work.pas\nwrong.pas\n'
}

@test "Java is built and run, whatever its class is called, and has a deep stack" {
    cat >task-3.java <<'END'
package school.homework; // public class Decoy { static void main
import java.util.*;
class Helper { static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }
public class Teams {
    public static void main(String[] arguments) {
        int глубина = Helper.depth(300000);
        Scanner in = new Scanner(System.in);
        String[] names = new String[in.nextInt()];
        List<Integer> order = new ArrayList<>();
        for (int i = 0; i < names.length; i++) { names[i] = in.next(); order.add(i); }
        order.sort((a, b) -> (names[a] + names[b]).compareTo(names[b] + names[a]));
        for (int team : order) System.out.println(team + 1);
    }
}
END
    gives 'permkit test championship task-3.java --max-size 2 --time 10 --json | jq -r .verdict' 'accepted\n'
}

@test "Java's garbage does not count as memory, but a full heap does" {
    local keep
    for keep in 40 400; do
        put "keeps-$keep.java" "class A { public static void main(String[] a) { byte[][] kept = new byte[$keep][];
            for (int i = 0; i < 2000; i++) kept[i % $keep] = new byte[1 << 20]; System.out.println(1); } }"
    done
    gives 'permkit test cards keeps-40.java keeps-400.java --max-size 1 --memory 128 --time 20 | cut -f 2; true' \
        'verdict\naccepted\nmemory-limit\n'
}

@test "Java takes a byte order mark and one large array, and a damaged source costs only itself" {
    put large.java '\xef\xbb\xbfclass A { public static void main(String[] a) { System.out.println((new int[40000000])[0] + 1); } }'
    put damaged.java '\xff\xfec'
    gives 'permkit test cards large.java damaged.java --max-size 1 --time 20 | cut -f 2; true' \
        'verdict\naccepted\ncompile-error\n'
}

@test "a compiler's error is not lost among its warnings" {
    seq -f '#warning number %g' 200 | sed '$a int main(void) { return missing; }' >noisy.c
    put unlinked.c 'int missing(void);\nint main(void) { return missing(); }\n'
    gives 'permkit test cards noisy.c unlinked.c | grep -c "compile-error.*missing"; true' '2\n'
    put narrowing.cpp 'int a[] = {3000000000};\nint main() {}\n'
    gives 'permkit test cards narrowing.cpp --json | jq -r .verdict; true' 'compile-error\n'
}

@test "Python imports nothing from a classmate, and a syntax error is a compile error" {
    mkdir class
    put class/functools.py 'def (\n'
    cp "$PROJECT/problems/championship/solution.py" class
    grep functools class/solution.py
    gives 'permkit test championship class --max-size 2 | cut -f 2; ls class' \
        'verdict\ncompile-error\naccepted\nfunctools.py\nsolution.py\n'
}

@test "C gets a stack as large as its memory, and is stopped past that" {
    put deep.c '#include <string.h>
        int main(void) { volatile char stack[40 << 20]; memset((char *)stack, 1, sizeof stack);
                         for (int i = 0; i < 40 << 20; i += 4096) stack[i]++; return 7; }'
    gives 'permkit test cards deep.c --max-size 1 | tail -n 1; true' 'crash: it exited with status 7\n'
    put hog.c '#include <stdlib.h>
        int main(void) { for (int i = 0; i < 50000; i++) *(volatile char *)malloc(4000) = 1; return 7; }'
    gives 'permkit test cards hog.c --memory 30 | tail -n 1; true' \
        'memory-limit: it took more than 30 MB of memory\n'
}

@test "our C solutions read input.txt under --files" {
    gives "CC='${CC:-cc} -DUSE_FILES' permkit test cards '$PROJECT/problems/cards/solution.c' --files \
        --max-size 100 --json | jq -r .verdict" 'accepted\n'
}

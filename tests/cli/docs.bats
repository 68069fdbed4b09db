#!/usr/bin/env bats
# Every console example in the documents and in --help prints what it shows.

load ../common/harness

# Turns a transcript into a script that prints the same transcript, if the examples are right.
script_of() {
    awk 'function finish() {
             if (command != "") print "cat <<\"SHOWN\"\n" shown "SHOWN\n" command
             command = shown = ""
         }
         /^\$ / { finish() }
         /^\$ / || (/^> / && command != "") {
             shown = shown $0 "\n"
             command = command substr($0, 3) "\n"
             next
         }
         { finish() }
         END { finish() }'
}

# replays NAME: the transcript on standard input, in a directory of its own.
replays() {
    mkdir "$1"
    cat >"$1.expected"
    cp -R "$PROJECT/examples" "$PROJECT/problems" "$1"
    ln -s "$PERMKIT_BUILD" "$1/build"
    script_of <"$1.expected" >"$1.sh"
    env -C "$1" bash "../$1.sh" </dev/null 2>&1 3>&- | diff -u "$1.expected" -
}

@test "the examples in README.md and docs/" {
    for page in "$PROJECT"/README.md "$PROJECT"/docs/*.md; do
        awk '/^```/ { inside = $0 == "```console"; next } inside' "$page" | replays "${page##*/}"
    done
    grep -q 'permkit reorder' README.md.expected
    grep -q 'permkit reorder' recipes.md.expected
}

@test "the example in each command's help" {
    for command in $(list_commands); do
        permkit "$command" --help | sed '1,/^Example:/d; s/^  //' | replays "$command"
        grep -q "permkit $command" "$command.expected"
    done
}

@test "the links between documents lead somewhere" {
    for page in "$PROJECT"/README.md "$PROJECT"/docs/*.md; do
        while read -r target; do
            ls -d "${page%/*}/$target"
        done < <(grep -oE '\]\([^)#:]+[)#]' "$page" | sed 's/^..//; s/.$//')
    done
}

# shellcheck shell=bash
# What --help says, to hold the manual and the completions to.

# shellcheck source=tests/common/harness.bash
source "$(dirname "${BASH_SOURCE[0]}")/../common/harness.bash"

export DESCRIPTIONS=$PERMKIT_BUILD/descriptions

commands_in_help() {
    permkit --help | awk '/^  [a-z]/ { print $1 }'
}

# options_in_help COMMAND: its long options, also with --ref- and --data-.
options_in_help() {
    permkit "$1" --help | awk '
        /^Example:/ { exit }
        /^$/ { has_sides = 0 }
        /start an option with --ref- or --data-/ { has_sides = 1 }
        /^  (-.,|   ) --[a-z]/ {
            name = substr($1 ~ /,$/ ? $2 : $1, 3)
            print "--" name
            if (has_sides) print "--ref-" name "\n--data-" name
        }'
}

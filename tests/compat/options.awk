# Turns one command's --help into a line for each spelling of each option, with each of its choices.

function print_values(spelling,    count, choices, i) {
    count = value != "" && match(text, value " is [a-z0-9, -]+ or [a-z0-9-]+\\.$") ? \
        split(substr(text, RSTART + length(value) + 4, RLENGTH - length(value) - 5), choices, /, | or /) : 0
    if (count == 0)
        print command " " spelling (value == "" ? "" : " 1")
    for (i = 1; i <= count; i++)
        print command " " spelling " " choices[i]
}

function finish() {
    if (name == "")
        return
    gsub(/ +/, " ", text)
    print_values("--" name)
    if (letter != "")
        print_values(letter)
    if (has_sides) {
        print_values("--ref-" name)
        print_values("--data-" name)
    }
    name = ""
}

/^$/ { finish(); has_sides = 0 }
/start an option with --ref- or --data-/ { has_sides = 1 }
/^  (-.,|   ) --[a-z]/ {
    finish()
    letter = $1 ~ /,$/ ? substr($1, 1, 2) : ""
    split(substr($0, 9), parts, /  +/)
    split(parts[1], words, " ")
    name = words[1]
    value = words[2]
    text = ""
}
{ text = text " " $0 }

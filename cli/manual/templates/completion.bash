# shellcheck shell=bash
# Completion of permkit for bash 4.3 and later, with or without the bash-completion package.

# _permkit_describe COMMAND: fills the map `options` and the list `operands` with what each of them
# takes: "flag" for nothing, "file", or "words" and then the words to offer. An operand that
# repeats is followed by "...".
# THE TABLES GO HERE

# Sets `words` to the line up to the cursor. Bash also splits at "=" and ":"; this undoes that.
_permkit_split_line() {
    local rest=${COMP_LINE:0:COMP_POINT} piece unspaced
    for piece in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
        unspaced=${rest#"${rest%%[![:space:]]*}"}
        piece=${unspaced:0:${#piece}}
        if [[ ${#words[@]} != 0 && $rest == "$unspaced" && ${words[-1]} != *[\<\>] ]]; then
            words[-1]+=$piece
        else
            words+=("$piece")
        fi
        rest=${unspaced:${#piece}}
    done
}

# If the option or cluster of letters in $1 takes the next word, sets `awaited` to its kind.
_permkit_read_option() {
    local option=$1
    while [[ $option == -[!-]?* && ${options[${option:0:2}]-} == flag ]]; do
        option=-${option:2}
    done
    [[ ${options[$option]-flag} == flag ]] || awaited=${options[$option]}
}

# Follows one finished word as the program's parser would.
_permkit_read_word() {
    if [[ $awaited ]]; then
        awaited=
    elif [[ $1 == *[\<\>] ]]; then
        awaited='file'
    elif [[ ! $options_ended && $1 == -- ]]; then
        options_ended=yes
    elif [[ ! $options_ended && $1 == -[!0-9]* ]]; then
        _permkit_read_option "$1"
    elif [[ ! $command ]]; then
        command=$1
        _permkit_describe "$command"
    elif [[ ${operands[1]-} != ... ]]; then
        operands=("${operands[@]:1}")
    fi
}

# _permkit_offer KIND TYPED
_permkit_offer() {
    case $1 in
    file) compopt -o default ;; # Readline knows best how to quote a path.
    words*) mapfile -t COMPREPLY < <(compgen -W "${1#words}" -- "$2") ;;
    esac
}

_permkit() {
    local -A options
    local -a operands words=()
    local command='' awaited='' options_ended='' word
    _permkit_split_line
    _permkit_describe ''
    for word in "${words[@]:1:${#words[@]}-2}"; do
        _permkit_read_word "$word"
    done

    word=${words[-1]}
    COMPREPLY=()
    if [[ $awaited ]]; then
        _permkit_offer "$awaited" "$2"
    elif [[ $options_ended || $word != -* ]]; then
        _permkit_offer "${operands[0]-}" "$2"
    elif [[ $word == --*=* ]]; then
        _permkit_offer "${options[${word%%=*}]-}" "$2"
    else
        mapfile -t COMPREPLY < <(compgen -W "${!options[*]}" -X '-?' -- "$word")
    fi
}

complete -F _permkit permkit

#compdef permkit
# Completion of permkit for zsh.

# _permkit_describe COMMAND: sets `specs` to its arguments, as _arguments takes them. For '', it
# gives the options that may stand before a command, and also sets `commands`.
# THE TABLES GO HERE

_permkit() {
    local curcontext=$curcontext state state_descr line result=1
    local -a specs commands
    local -A opt_args
    _permkit_describe ''
    _arguments -C -s $specs '(-): :->command' '(-)*:: :->arguments' && result=0

    case $state in
    command)
        _describe -t commands command commands && result=0
        ;;
    arguments)
        curcontext=${curcontext%:*:*}:permkit-$words[1]:
        _permkit_describe $words[1]
        _arguments -s -S : $specs && result=0
        ;;
    esac
    return result
}

_permkit "$@"

# Completion for vwip in bash. Generated from the commands' definitions; docs/development.md says how.

# Sets the caller's options, and its words or files: what may follow the command $1 and the word $2.
_vwip_expect() {
    case $1 in
    'vwip')
        options='-V --version -h --help' words='schema capture blat bubble load' files=''
        ;;
    'vwip schema')
        options='-h --help' words='' files=''
        ;;
    'vwip capture')
        options='-h --help' words='' files=''
        ;;
    'vwip blat')
        options='-h --help' words='' files=''
        ;;
    'vwip bubble')
        options='-h --help' words='' files=''
        ;;
    'vwip load')
        options='-h --help' words='' files=''
        ;;
    *) return 1 ;;
    esac
}

_vwip() {
    local command=vwip current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local options words files i
    for ((i = 1; i < COMP_CWORD; i++)); do
        _vwip_expect "$command ${COMP_WORDS[i]}" "" || break
        command+=" ${COMP_WORDS[i]}"
    done
    # Bash splits --format=json into three words.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    _vwip_expect "$command" "$previous"
    if [[ $current == -* || -z $words$files ]]; then
        words=$options files=
    fi
    # shellcheck disable=SC2207 # no word has a space, and bash 3 has no mapfile
    COMPREPLY=($(compgen -W "$words" -- "$current"))
    [[ $files ]] || compopt +o default 2>/dev/null
    return 0
}

complete -o default -F _vwip vwip

# Completion for vwip in bash. Generated from the commands' definitions; docs/development.md says how.

# Sets the caller's options, and its words or files: what may follow the command $1 and the word $2.
_vwip_expect() {
    case $1 in
    'vwip')
        options='-V --version -h --help' words='schema capture blat bubble load' files=''
        ;;
    'vwip schema')
        options='-h --help' words='validate compat compile show encode decode' files=''
        ;;
    'vwip schema validate')
        options='--strict --interfaces --format -h --help' words='' files=yes
        case $2 in
        --interfaces) options='' words='' files=yes ;;
        --format) options='' words='text json sarif github junit' files='' ;;
        esac
        ;;
    'vwip schema compat')
        options='--against --format -h --help' words='' files=yes
        case $2 in
        --against) options='' words='' files='' ;;
        --format) options='' words='text json sarif github junit' files='' ;;
        esac
        ;;
    'vwip schema compile')
        options='-o --output -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip schema show')
        options='-h --help' words='' files=yes
        ;;
    'vwip schema encode')
        options='--hex --tagged -h --help' words='' files=yes
        ;;
    'vwip schema decode')
        options='--as --hex --tagged -h --help' words='' files=yes
        case $2 in
        --as) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture')
        options='-h --help' words='' files=''
        ;;
    'vwip blat')
        options='-h --help' words='import validate info pack unpack preview export xsd' files=''
        ;;
    'vwip blat import')
        options='-o --output --quantise --quantize -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        --quantise | --quantize) options='' words='' files='' ;;
        esac
        ;;
    'vwip blat validate')
        options='--format -h --help' words='' files=yes
        case $2 in
        --format) options='' words='text json sarif github junit' files='' ;;
        esac
        ;;
    'vwip blat info')
        options='--format -h --help' words='' files=yes
        case $2 in
        --format) options='' words='text json' files='' ;;
        esac
        ;;
    'vwip blat pack')
        options='-o --output --no-validate --threads -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        --threads) options='' words='' files='' ;;
        esac
        ;;
    'vwip blat unpack')
        options='-o --output -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip blat preview')
        options='--textures -o --output --clip --time --size --yaw --pitch -h --help' words='' files=yes
        case $2 in
        --textures) options='' words='' files=yes ;;
        -o | --output) options='' words='' files=yes ;;
        --clip) options='' words='' files='' ;;
        --time) options='' words='' files='' ;;
        --size) options='' words='' files='' ;;
        --yaw) options='' words='' files='' ;;
        --pitch) options='' words='' files='' ;;
        esac
        ;;
    'vwip blat export')
        options='--textures -o --output -h --help' words='' files=yes
        case $2 in
        --textures) options='' words='' files=yes ;;
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip blat xsd')
        options='-h --help' words='' files=''
        ;;
    'vwip bubble')
        options='-h --help' words='user' files=''
        ;;
    'vwip bubble user')
        options='-h --help' words='add remove list' files=''
        ;;
    'vwip bubble user add')
        options='--role -h --help' words='' files=yes
        case $2 in
        --role) options='' words='participant daemon' files='' ;;
        esac
        ;;
    'vwip bubble user remove')
        options='-h --help' words='' files=yes
        ;;
    'vwip bubble user list')
        options='-h --help' words='' files=yes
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

# Completion for vwip in bash. Generated from the commands' definitions; docs/development.md says how.

# Sets the caller's options, and its words or files: what may follow the command $1 and the word $2.
_vwip_expect() {
    case $1 in
    'vwip')
        options='-V --version -h --help' words='schema capture blat bubble load' files=''
        ;;
    'vwip schema')
        options='-h --help' words='validate compat format compile generate show encode decode' files=''
        ;;
    'vwip schema validate')
        options='--strict --interfaces --format -h --help' words='' files=yes
        case $2 in
        --interfaces) options='' words='' files=yes ;;
        --format) options='' words='text json sarif github junit' files='' ;;
        esac
        ;;
    'vwip schema compat')
        options='--against --direction --strict --format -h --help' words='' files=yes
        case $2 in
        --against) options='' words='' files='' ;;
        --direction) options='' words='both old-readers new-readers' files='' ;;
        --format) options='' words='text json sarif github junit' files='' ;;
        esac
        ;;
    'vwip schema format')
        options='--check --format -h --help' words='' files=yes
        case $2 in
        --format) options='' words='text json sarif github junit' files='' ;;
        esac
        ;;
    'vwip schema compile')
        options='-o --output -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip schema generate')
        options='--language -o --output --package --check -h --help' words='' files=yes
        case $2 in
        --language) options='' words='java typescript csharp' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --package) options='' words='' files='' ;;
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
        options='-h --help' words='decode stats state diff cut anonymise anonymise scenario view encode replay record dissector' files=''
        ;;
    'vwip capture decode')
        options='--format --packets --hex --utc --redact --type --except --peer --object --since --until --port --schema --descriptor-set --gpb-type -h --help' words='' files=yes
        case $2 in
        --format) options='' words='text jsonl' files='' ;;
        --type) options='' words='' files='' ;;
        --except) options='' words='' files='' ;;
        --peer) options='' words='' files='' ;;
        --object) options='' words='' files='' ;;
        --since) options='' words='' files='' ;;
        --until) options='' words='' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        --descriptor-set) options='' words='' files=yes ;;
        --gpb-type) options='' words='' files='' ;;
        esac
        ;;
    'vwip capture stats')
        options='--format --type --except --peer --object --since --until --port --schema -h --help' words='' files=yes
        case $2 in
        --format) options='' words='text json' files='' ;;
        --type) options='' words='' files='' ;;
        --except) options='' words='' files='' ;;
        --peer) options='' words='' files='' ;;
        --object) options='' words='' files='' ;;
        --since) options='' words='' files='' ;;
        --until) options='' words='' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture state')
        options='--at --peer --bubble --differences --longer-than --format --port --schema -h --help' words='' files=yes
        case $2 in
        --at) options='' words='' files='' ;;
        --peer) options='' words='' files='' ;;
        --bubble) options='' words='' files='' ;;
        --longer-than) options='' words='' files='' ;;
        --format) options='' words='text json' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture diff')
        options='--format --port --schema -h --help' words='' files=yes
        case $2 in
        --format) options='' words='text json' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture cut')
        options='--since --until --peer -o --output --as --port --schema -h --help' words='' files=yes
        case $2 in
        --since) options='' words='' files='' ;;
        --until) options='' words='' files='' ;;
        --peer) options='' words='' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --as) options='' words='pcap pcapng dat' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture anonymise')
        options='--key -o --output --as --port --schema -h --help' words='' files=yes
        case $2 in
        --key) options='' words='' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --as) options='' words='pcap pcapng dat' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture anonymise')
        options='--key -o --output --as --port --schema -h --help' words='' files=yes
        case $2 in
        --key) options='' words='' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --as) options='' words='pcap pcapng dat' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture scenario')
        options='-o --output --bubble --port --schema -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        --bubble) options='' words='' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture view')
        options='--http --assets --port --schema -h --help' words='' files=yes
        case $2 in
        --http) options='' words='' files='' ;;
        --assets) options='' words='' files=yes ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture encode')
        options='-o --output --as --schema -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        --as) options='' words='pcap pcapng dat' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture replay')
        options='--trust --speed --copies --verify --bubble --port --schema -h --help' words='' files=yes
        case $2 in
        --trust) options='' words='' files=yes ;;
        --speed) options='' words='' files='' ;;
        --copies) options='' words='' files='' ;;
        --bubble) options='' words='' files='' ;;
        --port) options='' words='' files='' ;;
        --schema) options='' words='' files=yes ;;
        esac
        ;;
    'vwip capture record')
        options='--listen -o --output --as -h --help' words='' files=''
        case $2 in
        --listen) options='' words='' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --as) options='' words='pcap pcapng dat' files='' ;;
        esac
        ;;
    'vwip capture dissector')
        options='-o --output -h --help' words='' files=''
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip blat')
        options='-h --help' words='import validate info pack unpack preview export xsd' files=''
        ;;
    'vwip blat import')
        options='-o --output --quantise --quantize --scale --up -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        --quantise | --quantize) options='' words='' files='' ;;
        --scale) options='' words='' files='' ;;
        --up) options='' words='x y z' files='' ;;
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
        options='-h --help' words='serve grid shell user data' files=''
        ;;
    'vwip bubble serve')
        options='--config --listen --listen-secure --certificate --key --secure-url --trust-links --trust --id --name --range --awareness --datagram-bytes --plain-chat --max-speed --own-component --link --allow-link --no-loopback-links --link-port --grace --users --protect-world --log-format --data --record --http --assets --asset-url --schemas --allow-origin --plugin --transport --threads --max-connections --max-objects --max-objects-per-participant --max-payload-bytes --max-schemas --max-pending-requests --max-partial-messages --max-partial-bytes --max-queued-bytes --max-fanout-rate --script --var --seed -h --help' words='' files=''
        case $2 in
        --config) options='' words='' files=yes ;;
        --listen) options='' words='' files='' ;;
        --listen-secure) options='' words='' files='' ;;
        --certificate) options='' words='' files=yes ;;
        --key) options='' words='' files=yes ;;
        --secure-url) options='' words='' files='' ;;
        --trust-links) options='' words='' files=yes ;;
        --trust) options='' words='' files=yes ;;
        --id) options='' words='' files='' ;;
        --name) options='' words='' files='' ;;
        --range) options='' words='' files='' ;;
        --awareness) options='' words='' files='' ;;
        --datagram-bytes) options='' words='' files='' ;;
        --plain-chat) options='' words='auto as_sent text gpb' files='' ;;
        --max-speed) options='' words='' files='' ;;
        --own-component) options='' words='' files='' ;;
        --link) options='' words='' files='' ;;
        --allow-link) options='' words='' files='' ;;
        --link-port) options='' words='' files='' ;;
        --grace) options='' words='' files='' ;;
        --users) options='' words='' files=yes ;;
        --log-format) options='' words='text json' files='' ;;
        --data) options='' words='' files=yes ;;
        --record) options='' words='' files=yes ;;
        --http) options='' words='' files='' ;;
        --assets) options='' words='' files=yes ;;
        --asset-url) options='' words='' files='' ;;
        --schemas) options='' words='' files=yes ;;
        --allow-origin) options='' words='' files='' ;;
        --plugin) options='' words='' files=yes ;;
        --transport) options='' words='offload epoll nio' files='' ;;
        --threads) options='' words='' files='' ;;
        --max-connections) options='' words='' files='' ;;
        --max-objects) options='' words='' files='' ;;
        --max-objects-per-participant) options='' words='' files='' ;;
        --max-payload-bytes) options='' words='' files='' ;;
        --max-schemas) options='' words='' files='' ;;
        --max-pending-requests) options='' words='' files='' ;;
        --max-partial-messages) options='' words='' files='' ;;
        --max-partial-bytes) options='' words='' files='' ;;
        --max-queued-bytes) options='' words='' files='' ;;
        --max-fanout-rate) options='' words='' files='' ;;
        --script) options='' words='' files=yes ;;
        --var) options='' words='' files='' ;;
        --seed) options='' words='' files='' ;;
        esac
        ;;
    'vwip bubble grid')
        options='--cells --cell-size --config --name --listen --http --data --kubernetes --image --volume-size -h --help' words='' files=''
        case $2 in
        --cells) options='' words='' files='' ;;
        --cell-size) options='' words='' files='' ;;
        --config) options='' words='' files=yes ;;
        --name) options='' words='' files='' ;;
        --listen) options='' words='' files='' ;;
        --http) options='' words='' files='' ;;
        --data) options='' words='' files=yes ;;
        --image) options='' words='' files='' ;;
        --volume-size) options='' words='' files='' ;;
        esac
        ;;
    'vwip bubble shell')
        options='--script --var --seed --as --secret-file --ask-secret --plain --dotnet-ids --schema --trust --listen --id --name --range --awareness --datagram-bytes --plain-chat --max-speed --own-component --http --assets --asset-url --schemas --allow-origin -h --help' words='' files=''
        case $2 in
        --script) options='' words='' files=yes ;;
        --var) options='' words='' files='' ;;
        --seed) options='' words='' files='' ;;
        --as) options='' words='' files='' ;;
        --secret-file) options='' words='' files=yes ;;
        --schema) options='' words='' files=yes ;;
        --trust) options='' words='' files=yes ;;
        --listen) options='' words='' files='' ;;
        --id) options='' words='' files='' ;;
        --name) options='' words='' files='' ;;
        --range) options='' words='' files='' ;;
        --awareness) options='' words='' files='' ;;
        --datagram-bytes) options='' words='' files='' ;;
        --plain-chat) options='' words='auto as_sent text gpb' files='' ;;
        --max-speed) options='' words='' files='' ;;
        --own-component) options='' words='' files='' ;;
        --http) options='' words='' files='' ;;
        --assets) options='' words='' files=yes ;;
        --asset-url) options='' words='' files='' ;;
        --schemas) options='' words='' files=yes ;;
        --allow-origin) options='' words='' files='' ;;
        esac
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
    'vwip bubble data')
        options='-h --help' words='export import backup' files=''
        ;;
    'vwip bubble data export')
        options='-o --output -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip bubble data import')
        options='-h --help' words='' files=yes
        ;;
    'vwip bubble data backup')
        options='-o --output -h --help' words='' files=yes
        case $2 in
        -o | --output) options='' words='' files=yes ;;
        esac
        ;;
    'vwip load')
        options='-h --help' words='run merge compare' files=''
        ;;
    'vwip load run')
        options='--trust --scenario --var -n --participants --rate --area --erratic --duration --warm-up --plain --dotnet-ids --as --loss --delay --jitter --join-timeout --threshold --format -o --output --report --baseline --tolerance --shard --find-max --max-participants --sight --observers --start-at --stop-early --prometheus --http --seed --loops -h --help' words='' files=''
        case $2 in
        --trust) options='' words='' files=yes ;;
        --scenario) options='' words='' files=yes ;;
        --var) options='' words='' files='' ;;
        -n | --participants) options='' words='' files='' ;;
        --rate) options='' words='' files='' ;;
        --area) options='' words='' files='' ;;
        --duration) options='' words='' files='' ;;
        --warm-up) options='' words='' files='' ;;
        --as) options='' words='' files='' ;;
        --loss) options='' words='' files='' ;;
        --delay) options='' words='' files='' ;;
        --jitter) options='' words='' files='' ;;
        --join-timeout) options='' words='' files='' ;;
        --threshold) options='' words='' files='' ;;
        --format) options='' words='text json junit' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --report) options='' words='' files=yes ;;
        --baseline) options='' words='' files=yes ;;
        --tolerance) options='' words='' files='' ;;
        --shard) options='' words='' files='' ;;
        --max-participants) options='' words='' files='' ;;
        --sight) options='' words='' files='' ;;
        --observers) options='' words='' files='' ;;
        --start-at) options='' words='' files='' ;;
        --prometheus | --http) options='' words='' files='' ;;
        --seed) options='' words='' files='' ;;
        --loops) options='' words='' files='' ;;
        esac
        ;;
    'vwip load merge')
        options='--threshold --format -o --output --report --baseline --tolerance -h --help' words='' files=yes
        case $2 in
        --threshold) options='' words='' files='' ;;
        --format) options='' words='text json junit' files='' ;;
        -o | --output) options='' words='' files=yes ;;
        --report) options='' words='' files=yes ;;
        --baseline) options='' words='' files=yes ;;
        --tolerance) options='' words='' files='' ;;
        esac
        ;;
    'vwip load compare')
        options='--tolerance --format --report -h --help' words='' files=yes
        case $2 in
        --tolerance) options='' words='' files='' ;;
        --format) options='' words='text json markdown' files='' ;;
        --report) options='' words='' files=yes ;;
        esac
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

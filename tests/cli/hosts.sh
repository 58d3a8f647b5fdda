# shellcheck shell=bash disable=SC2034
# Sourced after lib.sh by the tests of `host` and `join`.
need jq

mkdir short
cat >short/rules.json <<'END'
{"rules": {"versus": {"pulse_ticks": 150, "siege_from_pulse": 9, "siege_lives": 5}}}
END

# start_host FLAG...: sets `host` to its process, and `port`. Its events go to host.json.
start_host() {
    : >host.json
    # Without exec, $! would be a subshell in a test where redoubt is a function.
    exec redoubt host --listen 127.0.0.1:0 --json "$@" >host.json 2>host.err &
    host=$!
    eventually grep -q . host.json
    port=$(head -n 1 host.json | jq -e 'select(.event == "listening") | .port')
}

# start_ada FLAG...: sets `ada` to a client's process. No earlier client's events stay in ada.json.
start_ada() {
    : >ada.json
    redoubt join "127.0.0.1:$port" --json "$@" >ada.json &
    ada=$!
}

told() {
    grep -q "\"event\":\"$1\"" "${2:-host.json}"
}

last() {
    tail -n 1 "$1" | jq -c "$2"
}

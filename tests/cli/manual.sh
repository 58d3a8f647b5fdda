# shellcheck shell=bash
# Runs the examples of the README and the manual. Source it after lib.sh.

# extract_examples PAGE: a comment before a display of a man page names the file that it is, or
# says that it is run. Writes those files, and the rest into `commands`.
extract_examples() {
    sed -n 's|^\.\\" file: \(.*\)/.*|\1|p' "$1" | xargs mkdir -p .
    awk '/^\.\\" file: / { file = $3; next }
         /^\.\\" run/ { file = "commands"; next }
         /^\.Bd/ { next }
         /^\.Ed/ { file = "" }
         file != "" { gsub(/\\\(ti/, "~"); gsub(/\\e/, "\\"); sub(/^\\&/, ""); print >file }' "$1"
}

# host_on_free_port COMMAND: starts that host for one short match, and sets `host` to its process
# and `port`. Its events go to host.json.
host_on_free_port() {
    : >host.json
    bash -c "exec $1 --listen 127.0.0.1:0 --speed 100 --max-ticks 100 --json" >host.json &
    # shellcheck disable=SC2034 # the caller waits for it
    host=$!
    eventually grep -q listening host.json
    port=$(head -n 1 host.json | jq .port)
}

# join_as_bots COMMAND...: runs each `redoubt join` against that host with a bot as its player, and
# waits for them all. The time limit ends the wait for a match whose seats are never filled.
join_as_bots() {
    local clients=() command client
    for command in "$@"; do
        bash -c "exec timeout 120 ${command/7337/$port} --bot idle" >/dev/null &
        clients+=($!)
    done
    for client in "${clients[@]}"; do
        wait "$client"
    done
}

# shellcheck shell=bash
# Writes the program `good`, for the tests of bots. Source it after lib.sh.
need jq stdbuf

# It keeps what it is sent, and gives its second argument as its first answer.
cat >good <<'END'
#!/bin/sh
first=${2:-'{"commands":[{"do":"wave"},{"do":"sell","at":[0,0]}],"wait":300,"note":"off we go"}'}
tee "$1" | stdbuf -oL cut -c 1-15 | while read -r line; do
    [ "$line" = '{"event":"turn"' ] || continue
    echo "$first"
    first='{"wait":300}'
done
END
chmod +x good

# Unless a test sets a limit, a program has all the time that a busy machine needs.
redoubt() {
    [[ $1 != sim || $* == *--bot-timeout* ]] || set -- "$@" --bot-timeout 60000
    command redoubt "$@"
}

# first_site FILE: the first free cell of the first turn that a program was sent.
first_site() {
    sed -n 2p "$1" | jq -c '.options.sites | first(paths(index("."))) as [$y] | [(.[$y] | index(".")), $y]'
}

# shellcheck shell=bash
# Sourced by each tests/cli/*.test, which then stands in an empty folder with a home of its own and
# `redoubt` on its PATH. The first check that fails ends the test. To run one alone:
#
#   scripts/test tests/cli/usage.test
set -eu -o pipefail

SOURCE_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
REDOUBT=$(realpath "${REDOUBT:?must name the program to test}")
WORK=$(mktemp -d)
export SOURCE_ROOT REDOUBT WORK
export HOME=$WORK/.home XDG_DATA_HOME=$WORK/.home/data XDG_CONFIG_HOME=$WORK/.home/config
export XDG_CACHE_HOME=$WORK/.home/cache
export LC_ALL=C.UTF-8 PATH=${REDOUBT%/*}:$PATH
unset NO_COLOR REDOUBT_DATA TMUX
mkdir "$HOME"
cd "$WORK"
: >out
: >err
last_command=
cleanups=()

# The tests use GNU's options, and on macOS and the BSDs GNU's tools have a "g" before their names.
mkdir .tools
PATH=$WORK/.tools:$PATH
for tool in grep head sed seq tac timeout truncate wc; do
    ! hash "g$tool" 2>/dev/null || ln -s "$(command -v "g$tool")" ".tools/$tool"
done

# at_exit COMMAND: runs it when the test ends, however it ends.
at_exit() {
    cleanups+=("$1")
}

finish() {
    local cleanup
    for cleanup in "${cleanups[@]}"; do
        eval "$cleanup" 2>/dev/null || true
    done
    jobs -p | xargs -r kill 2>/dev/null || true
    cd /
    rm -rf "$WORK"
}
trap finish EXIT
trap 'echo "FAIL: $0:$LINENO: $BASH_COMMAND" >&2' ERR

fail() {
    echo "FAIL: $0:${BASH_LINENO[-2]}: $*"
    echo "--- after: $last_command"
    head -n 40 "$WORK/out" | sed 's/^/out: /'
    head -n 40 "$WORK/err" | sed 's/^/err: /'
    exit 1
} >&2

# need PROGRAM...: skips the test where one is not installed.
need() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || { echo "SKIP: needs $program" && exit 77; }
    done
}

# Skips the test in a build made --without-terminal.
need_terminal() {
    [ "${WITH_TERMINAL:-1}" = 1 ] || { echo "SKIP: needs the terminal commands" && exit 77; }
}

# run STATUS COMMAND...: runs it into the files `out` and `err`, and demands that exit status.
run() {
    local expected=$1 status=0
    shift
    last_command=$*
    "$@" >"$WORK/out" 2>"$WORK/err" || status=$?
    [ "$status" = "$expected" ] || fail "exit status $status, not $expected"
}

# has FILE TEXT, lacks FILE TEXT: whether a line holds that plain text.
has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2"
}

lacks() {
    [ -e "$1" ] || fail "there is no $1"
    ! grep -qF -- "$2" "$1" || fail "$1 holds: $2"
}

# matches FILE PATTERN: the same for an extended regular expression.
matches() {
    grep -qE -- "$2" "$1" || fail "nothing in $1 matches: $2"
}

# equal ACTUAL EXPECTED
equal() {
    [ "$1" = "$2" ] || fail "found \"$1\", not \"$2\""
}

same_files() {
    diff -u "$1" "$2" >&2 || fail "$1 and $2 differ"
}

is_empty() {
    [ ! -s "$1" ] || fail "$1 is not empty"
}

# refused TEXT COMMAND...: it exits with 2 and says TEXT on standard error.
refused() {
    local text=$1
    shift
    run 2 "$@"
    has "$WORK/err" "$text"
}

# eventually COMMAND...: waits until it succeeds. The limit only guards against a hang.
eventually() {
    local deadline=$((SECONDS + 120))
    until "$@"; do
        [ "$SECONDS" -lt "$deadline" ] || fail "never came true: $*"
        sleep 0.05
    done
}

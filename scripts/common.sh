# shellcheck shell=bash
# What the scripts share: installing what is missing, and building out of tree. Everything here
# prints on standard error, so that standard output stays the program's. What scripts/play and
# scripts/test use of it keeps to bash 3.2 and the tools of BSD, which are what macOS has.
set -eu -o pipefail

root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
PATH=$PATH:/usr/sbin:/sbin

# Homebrew keeps its ncurses, OpenAL and SQLite out of the way of the older ones that macOS has.
if command -v brew >/dev/null; then
    for keg in "$(brew --prefix)"/opt/{ncurses,openal-soft,sqlite}; do
        PKG_CONFIG_PATH=${PKG_CONFIG_PATH:+$PKG_CONFIG_PATH:}$keg/lib/pkgconfig
    done
    export PKG_CONFIG_PATH
fi

say() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
    say "$@"
    exit 2
}

# A probe is a path; a library's NAME.pc, or NAME.pc:OLDEST-VERSION; gnu:TOOL for GNU's form of a
# tool, whose name may have a "g" before it; bash, for 4.4 or later; or any other command.
is_present() {
    case $1 in
    /*) [ -e "$1" ] ;;
    *.pc) pkg-config --exists "${1%.pc}" 2>/dev/null ;;
    *.pc:*) pkg-config --atleast-version="${1#*:}" "${1%.pc:*}" 2>/dev/null ;;
    gnu:*) [[ $("g${1#*:}" --version 2>&1 || "${1#*:}" --version 2>&1) = *'(GNU '* ]] ;;
    bash) bash -O inherit_errexit -c : 2>/dev/null ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        say "there is no sudo; run this as root: $*"
        return 1
    fi
}

# take_lock DESCRIPTOR: waits for the lock on that open file, on a system that has flock.
take_lock() {
    ! command -v flock >/dev/null || flock "$1"
}

# install_command MANAGER DEBIAN-PACKAGE...: prints how that package manager would install them.
install_command() {
    awk -v manager="$1" -v wanted="${*:2}" '
        /^#/ { next }
        !column { for (i = 1; i <= NF; i++) if ($i == manager) column = i; next }
        { names[$1] = $column }
        END {
            printf "%s %s", manager, manager == "apk" ? "add" : "install"
            count = split(wanted, packages)
            for (i = 1; i <= count; i++)
                if (!(packages[i] in names)) unknown = unknown " " packages[i]
                else if (names[packages[i]] != "-") printf " %s", names[packages[i]]
            print unknown ? "\nand install what Debian calls" unknown : ""
        }' "$root/scripts/packages"
}

# ask_for DEBIAN-PACKAGE...: ends the script with the command that installs them on this system.
ask_for() {
    local manager
    for manager in brew dnf apk pkg; do
        command -v "$manager" >/dev/null || continue
        [ "$manager" = brew ] || local who=' as root'
        die "some packages are missing. Run this${who:-}, and try again:"$'\n'"$(
            install_command "$manager" "$@")"
    done
    die "please install what Debian calls $*, and try again (on macOS, install Homebrew first)"
}

# require PROBE=PACKAGE...: installs the Debian package of each probe that fails, or asks for it.
require() {
    local need missing=() install=(apt-get install -y -qq --no-install-recommends)
    for need in "$@"; do
        is_present "${need%=*}" || missing+=("${need#*=}")
    done
    [ "${#missing[@]}" -gt 0 ] || return 0
    command -v apt-get >/dev/null || ask_for "${missing[@]}"
    say "installing ${missing[*]}"
    {
        # Two at once take turns, since apt would refuse the second. No daemon inherits the lock.
        take_lock 8
        # The lists are fetched only if they are missing or stale. One source that is out of reach
        # need not stop the others.
        as_root "${install[@]}" --download-only "${missing[@]}" >/dev/null 2>&1 ||
            as_root apt-get update -qq || true
        as_root env DEBIAN_FRONTEND=noninteractive "${install[@]}" "${missing[@]}" 8<&-
    } 8<"$root/configure.ac" </dev/null >&2 || die "could not install ${missing[*]}"
}

# Each of these takes further needs, to install in the same run.
require_build_tools() {
    local needs=(cc=gcc make=make pkg-config=pkg-config
        libcjson.pc=libcjson-dev libxxhash.pc=libxxhash-dev sqlite3.pc:3.24=libsqlite3-dev
        ncursesw.pc:6.1=libncurses-dev tickit.pc:0.4=libtickit-dev nettle.pc:3.4=nettle-dev)
    if ! echo '#include <stdio.h>' | cc -E - >/dev/null 2>&1; then
        needs+=(/usr/include/stdio.h=libc6-dev)
    fi
    if [ -e "$root/.git" ] || [ ! -x "$root/configure" ]; then
        needs+=(autoreconf=autoconf automake=automake)
    fi
    require "${needs[@]}" "$@"
}

require_test_tools() {
    require_build_tools check.pc=check vterm.pc=libvterm-dev jq=jq tmux=tmux prove=perl \
        xmllint=libxml2-utils bash=bash gnu:head=coreutils gnu:grep=grep gnu:sed=sed \
        openal.pc=libopenal-dev "$@"
}

require_clang_sanitizers() {
    require_test_tools gcc=gcc clang=clang ld.lld=lld
    require "$(clang -print-resource-dir)/lib/linux=libclang-rt-dev"
}

# quietly LOG COMMAND...: runs it into the log, whose end is shown only if it fails.
quietly() {
    local log=$1
    shift
    if ! "$@" </dev/null >>"$log" 2>&1; then
        tail -n 60 "$log" >&2
        die "\"$*\" failed; the whole log is $log"
    fi
}

# on_all_cores FUNCTION ARGUMENT...: calls it with each argument, as many at once as there are
# cores. All are called, and it fails if any did. Successes are counted in a file, because bash
# forgets a job's status once its process id is used again, and "wait -n" can miss one.
on_all_cores() {
    local task=$1 argument tally successes
    shift
    tally=$(mktemp)
    for argument in "$@"; do
        while [ "$(jobs -pr | wc -l)" -ge "$cores" ]; do
            sleep 0.1
        done
        {
            "$task" "$argument"
            echo "$?" >>"$tally"
        } &
    done
    wait
    successes=$(grep -cx 0 "$tally" || true)
    rm "$tally"
    [ "$successes" -eq $# ]
}

# Where a build is made. Automake builds nowhere else once the source is configured in place.
tree_of() {
    if [ ! -e "$root/config.status" ]; then
        echo "$root/.build/$1"
    elif [ "$1" = play ] || [ "$1" = test ]; then
        echo "$root"
    else
        die "$root is configured in place; run \"make distclean\" there first"
    fi
}

# is_configured TREE [CONFIGURE-ARGUMENT...]
is_configured() {
    [ -x "$root/configure" ] && [ -e "$1/Makefile" ] &&
        [ "$(cat "$1/configured-with" 2>/dev/null)" = "$root ${*:2}" ]
}

# configure_afresh TREE [CONFIGURE-ARGUMENT...]
configure_afresh() {
    local tree=$1
    shift
    say "building in ${tree#"$root"/}; the first time takes a minute"
    find "$tree" -mindepth 1 -delete
    if [ ! -x "$root/configure" ] || [ ! -e "$root/Makefile.in" ]; then
        quietly "$tree/build.log" autoreconf -i "$root"
    fi
    (cd "$tree" && quietly "$tree/build.log" ../../configure "$@")
    echo "$root $*" >"$tree/configured-with"
}

# configure NAME [CONFIGURE-ARGUMENT...]: brings that build's Makefile up to date. Any two calls
# take turns, since they may write in the source tree. With BUILD_ONCE set, only the test build
# records what each file includes; a later call without it starts the others afresh.
configure() {
    local tree
    tree=$(tree_of "$1")
    [ -z "${BUILD_ONCE:-}" ] || [ "$1" = test ] || set -- "$@" --disable-dependency-tracking
    shift
    mkdir -p "$tree" "$root/.build"
    {
        take_lock 8
        if [ "$tree" != "$root" ] && ! is_configured "$tree" "$@"; then
            configure_afresh "$tree" "$@"
        fi
        : >"$tree/build.log"
        quietly "$tree/build.log" make -C "$tree" Makefile config.h
    } 8>"$root/.build/configure.lock"
}

# build NAME [CONFIGURE-ARGUMENT...]: brings that build up to date. Two calls for the same build
# take turns.
build() {
    local tree
    tree=$(tree_of "$1")
    mkdir -p "$root/.build"
    {
        take_lock 9
        configure "$@"
        quietly "$tree/build.log" make -C "$tree" -j "$cores"
    } 9>"$root/.build/$1.lock"
}

# leave_unoptimised NAME FOLDER...: later builds compile those folders with -O0, which is quicker.
# GNU make reads the files that MAKEFILES names before its own.
leave_unoptimised() {
    export MAKEFILES=$root/.build/$1.mk
    shift
    mkdir -p "$root/.build"
    printf '%s/%%.o: CFLAGS += -O0\n' "$@" >"$MAKEFILES"
}

# The one build that .ci/asan and .ci/fuzz use every day, with the counters that guide a fuzzer.
# It makes errors of clang's warnings. Undefined behaviour traps, which is quicker to compile and to
# run than a report, and shows as ILL with a stack.
build_for_asan_and_fuzz() {
    local flags=(-g1 -O1 -fno-omit-frame-pointer -fsanitize={address,undefined}
        -fsanitize-trap=undefined -fsanitize-coverage={inline-8bit-counters,pc-table})
    require_clang_sanitizers
    leave_unoptimised asan tests/{net,terminal,unit}
    build asan --enable-tests CC=clang CFLAGS="${flags[*]}" LDFLAGS='-no-pie -fuse-ld=lld'
}

# tests_in PATH...: prints the tests in those files and folders, named from the top of the tree.
tests_in() {
    (cd "$root" && find "${@%/}" -name '*_test.c' -o -name '*.test' \
        -o -path 'tests/scenarios/*.replay') | grep . || die "there are no tests in $*"
}

# check NAME [PATH...]: runs the tests of that build, or only those in the given files and folders.
# It shows the log of any that fails.
check() {
    local tree tests words=(check)
    tree=$(tree_of "$1")
    # One build is enough to show that the benchmarks, the fuzzers and the soak compile.
    # shellcheck disable=SC2016 # make expands this
    [ "$1" = test ] || words+=('check_PROGRAMS=$(test_programs)' check_LIBRARIES=tests/libsupport.a)
    shift
    if [ $# -gt 0 ]; then
        tests=$(tests_in "$@" | tr '\n' ' ')
        words+=("TESTS=$tests")
    fi
    quietly "$tree/build.log" make -C "$tree" -j "$cores" "${words[@]}" TESTS=
    # Many tests mostly wait, for a terminal or a socket, so more of them run than there are cores.
    VERBOSE=1 make -s -C "$tree" -j $((2 * cores)) "${words[@]}"
}

# Whether this is a stage of ".ci/run release", which leaves nothing out to save time.
is_release() {
    [ "${CI_LEVEL:-}" = release ]
}

# seal_of FOLDER: a digest of the names and the bytes of all the files in it.
seal_of() {
    (cd "$1" && find . -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum) |
        sha256sum | cut -d ' ' -f 1
}

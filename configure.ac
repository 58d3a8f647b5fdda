AC_PREREQ([2.69])
AC_INIT([Redoubt], [1.1.0], [], [redoubt])
AC_CONFIG_SRCDIR([src/base/pool.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

dnl The movement loops are written for the vectoriser, which gcc's plain -O2 hardly uses.
: ${CFLAGS="-g -O2 -ftree-vectorize"}
AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

AH_BOTTOM([/* Assertions live in releases. */
#ifdef NDEBUG
# undef /**/ NDEBUG
#endif])

AC_ARG_ENABLE([tests],
  [AS_HELP_STRING([--enable-tests], [fail if a library that `make check' needs is missing])])
AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror],
    [treat compiler warnings as errors (the default with --enable-tests)])],
  [], [enable_werror=$enable_tests])
WARNING_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wformat=2 -Wundef -Wvla -Wwrite-strings"
STRICT_CFLAGS="-Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition"
dnl In C an enumeration constant is an int, but newer clangs hold it to a rule of C++.
AC_CACHE_CHECK([whether $CC has -Wenum-float-conversion], [redoubt_cv_enum_float_warning],
  [saved_CFLAGS=$CFLAGS
   CFLAGS="$CFLAGS -Werror=unknown-warning-option -Wenum-float-conversion"
   AC_COMPILE_IFELSE([AC_LANG_PROGRAM],
     [redoubt_cv_enum_float_warning=yes], [redoubt_cv_enum_float_warning=no])
   CFLAGS=$saved_CFLAGS])
AS_VAR_IF([redoubt_cv_enum_float_warning], [yes],
  [STRICT_CFLAGS="$STRICT_CFLAGS -Wno-enum-float-conversion"])
AS_IF([test "x$enable_werror" = xyes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])
AC_SUBST([STRICT_CFLAGS])

dnl What differs between systems. .ci/systems builds and tests as if the answers were all "no".
AC_CHECK_HEADERS([sys/prctl.h sys/random.h])
AC_CHECK_FUNCS([memfd_create pthread_condattr_setclock sched_getaffinity])
AC_CHECK_MEMBER([struct stat.st_mtim], [],
  [AC_DEFINE([st_mtim], [st_mtimespec], [The name that macOS has for this member of struct stat.])])

dnl REDOUBT_CHECK_LINK(MACRO, WHAT, PROGRAM, [LINKER-FLAGS]): defines MACRO if PROGRAM links.
AC_DEFUN([REDOUBT_CHECK_LINK],
  [AC_CACHE_CHECK([for $2], [redoubt_cv_]m4_tolower([$1]),
    [saved_LDFLAGS=$LDFLAGS
     LDFLAGS="$LDFLAGS $4"
     AC_LINK_IFELSE([$3], [redoubt_cv_]m4_tolower([$1])[=yes], [redoubt_cv_]m4_tolower([$1])[=no])
     LDFLAGS=$saved_LDFLAGS])
   AS_VAR_IF([redoubt_cv_]m4_tolower([$1]), [yes], [AC_DEFINE([$1], [1], [1 if there is $2.])])])

REDOUBT_CHECK_LINK([HAVE_PTHREAD_SETNAME_NP], [a pthread_setname_np that takes a thread],
  [AC_LANG_PROGRAM([[#include <pthread.h>]], [[pthread_setname_np(pthread_self(), "name");]])],
  [-pthread])

dnl Not a look at /proc itself, which would tell of the machine that builds.
REDOUBT_CHECK_LINK([HAVE_LINUX_PROC], [the /proc of Linux],
  [AC_LANG_PROGRAM([], [[return !__linux__;]])])
AM_CONDITIONAL([HAVE_LINUX_PROC], [test "$redoubt_cv_have_linux_proc" = yes])

REDOUBT_CHECK_LINK([HAVE_LINKER_WRAP], [a linker with --wrap],
  [AC_LANG_PROGRAM([[int absent(void); int __wrap_absent(void) { return 0; }]],
    [[return absent();]])],
  [-Wl,--wrap=absent])
AM_CONDITIONAL([HAVE_LINKER_WRAP], [test "$redoubt_cv_have_linker_wrap" = yes])

AC_SEARCH_LIBS([sqrt], [m])
PKG_CHECK_MODULES([CJSON], [libcjson])
PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8])

AC_ARG_WITH([terminal],
  [AS_HELP_STRING([--without-terminal], [build the headless commands alone])],
  [], [with_terminal=yes])
AS_IF([test "x$with_terminal" != xno],
  [PKG_CHECK_MODULES([TERMINAL], [ncursesw >= 6.1 tickit >= 0.4], [],
     [AC_MSG_ERROR([$TERMINAL_PKG_ERRORS
The screens need ncursesw 6.1 and libtickit 0.4, or later ones.
The other commands can be built alone, with --without-terminal.])])

   dnl ncurses asks for its wide characters by naming a standard, which on the BSDs hides all
   dnl that is outside that standard, such as flock.
   TERMINAL_CFLAGS=`AS_ECHO(["$TERMINAL_CFLAGS"]) |
     sed -e 's/-D_XOPEN_SOURCE[[^ ]]*//g' -e 's/-D_POSIX_C_SOURCE[[^ ]]*//g'`
   AC_DEFINE([NCURSES_WIDECHAR], [1], [1, for the functions of ncurses that take wide characters.])

   saved_LIBS=$LIBS
   LIBS="$TERMINAL_LIBS $LIBS"
   AC_CHECK_FUNCS([tickit_termctl_lookup])
   LIBS=$saved_LIBS
   terminal=1],
  [terminal=0])
AC_DEFINE_UNQUOTED([WITH_TERMINAL], [$terminal], [1 if the commands that draw are built.])
AC_SUBST([TERMINAL], [$terminal])
AM_CONDITIONAL([WITH_TERMINAL], [test "$terminal" = 1])

dnl The screens need it. The headless commands do without, but for scores and a server's accounts.
dnl Only the accounts use Nettle, so it comes and goes with SQLite.
AC_ARG_WITH([sqlite],
  [AS_HELP_STRING([--without-sqlite],
    [with --without-terminal, leave out scores and accounts
     (the default if SQLite or Nettle is missing)])],
  [], [with_sqlite=check])
sqlite=0
AS_IF([test "x$with_sqlite" != xno],
  [PKG_CHECK_MODULES([SQLITE], [sqlite3 >= 3.24],
     [PKG_CHECK_MODULES([NETTLE], [nettle >= 3.4], [sqlite=1], [SQLITE_LIBS=])], [sqlite=0])])
AS_IF([test "$sqlite" = 0 && { test "$terminal" = 1 || test "x$with_sqlite" = xyes; }],
  [AC_MSG_ERROR([scores and accounts need SQLite 3.24 and Nettle 3.4, or later ones
(libsqlite3-dev, nettle-dev).
The other commands can be built alone, with --without-terminal.])])
AC_DEFINE_UNQUOTED([WITH_SQLITE], [$sqlite], [1 if scores and progress can be kept.])
AC_SUBST([SQLITE], [$sqlite])
AM_CONDITIONAL([WITH_SQLITE], [test "$sqlite" = 1])

dnl Only the headers are used here: the program loads the library when sound is switched on.
AC_ARG_WITH([sound],
  [AS_HELP_STRING([--without-sound], [leave out sound (the default if OpenAL Soft is missing)])],
  [], [with_sound=check])
sound=0
AS_IF([test "x$with_sound" != xno && test "$terminal" = 1],
  [PKG_CHECK_MODULES([OPENAL], [openal >= 1.18], [sound=1], [sound=0])])
AS_IF([test "$sound" = 1],
  [AC_SEARCH_LIBS([dlopen], [dl])
   AC_DEFINE_UNQUOTED([OPENAL_FOLDER], ["`$PKG_CONFIG --variable=libdir openal`"],
     [Where OpenAL Soft is.])],
  [test "x$with_sound" = xyes],
  [AC_MSG_ERROR([--with-sound needs the screens, and OpenAL Soft 1.18 or later (libopenal-dev)])])
AC_DEFINE_UNQUOTED([WITH_SOUND], [$sound], [1 if the game can play sound.])
AM_CONDITIONAL([WITH_SOUND], [test "$sound" = 1])

test_modules="check >= 0.15"
AS_IF([test "$terminal" = 1], [test_modules="$test_modules vterm"])
PKG_CHECK_MODULES([CHECK], [$test_modules], [have_check=yes], [have_check=no])
AS_IF([test "$have_check" = no && test "x$enable_tests" = xyes],
  [AC_MSG_ERROR([the tests need $test_modules; scripts/test names the packages])])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_PREREQ([2.71])
AC_INIT([profsheet], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([.aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if __GNUC__ < 16 && __clang_major__ < 22
#error too old
#endif
]])], [], [AC_MSG_ERROR([$CC is too old; set CC to GCC 16 or Clang 22, or later])])
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE

PKG_CHECK_MODULES([DEPS], [glib-2.0 >= 2.56 libxml-2.0 cairo >= 1.15.12 cairo-pdf cairo-svg pangocairo >= 1.42
                           pangoft2 freetype2 fontconfig libelf libdw zlib libzstd jansson])
# Warnings in other people's headers are not ours to fix.
DEPS_CFLAGS=$(echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g')

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is missing (libcsv-dev or libcsv-devel)])])
AC_SEARCH_LIBS([cplus_demangle], [iberty], [],
               [AC_MSG_ERROR([libiberty is missing (libiberty-dev or binutils-devel)])])
AC_CHECK_HEADERS([libiberty/demangle.h])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR_CFLAGS=-Werror])
AC_SUBST([WERROR_CFLAGS])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
      [SANITIZER_CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([SANITIZER_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

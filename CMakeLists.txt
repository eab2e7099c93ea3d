cmake_minimum_required(VERSION 3.18)
project(proftui VERSION 1.1.0 DESCRIPTION "Terminal profile explorer" LANGUAGES C)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(PROFTUI_STATIC "Link one static binary, to copy to other machines" OFF)
option(PROFTUI_WERROR "Treat warnings in the source as errors" OFF)
set(PROFTUI_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
set(PROFTUI_ZSH_COMPLETION_DIR "" CACHE STRING
    "Where zsh's completion goes, if not in DATADIR/zsh/site-functions")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE _FILE_OFFSET_BITS=64)
include_directories(${PROJECT_SOURCE_DIR})
if(PROFTUI_SANITIZE AND PROFTUI_STATIC)
  message(FATAL_ERROR "Sanitizers do not work in a static binary")
elseif(PROFTUI_SANITIZE)
  add_compile_options(-fsanitize=${PROFTUI_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PROFTUI_SANITIZE})
endif()

# musl gives a thread 128 kB of stack unless the program asks for more, and demangling a deep name
# takes 1 MiB. glibc ignores this, and usually gives as much.
add_link_options(LINKER:-z,stack-size=8388608)

# Parsers call small helpers in other files for every line that they read. A packager who has
# chosen for or against LTO keeps that choice.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT PROFTUI_WERROR
   AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION
   AND NOT DEFINED CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE
   AND NOT " ${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_RELEASE} " MATCHES " -f(no-)?lto[ =]")
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

include(CheckFunctionExists)
include(CheckIncludeFile)

# What is missing is gathered, so that one run names all that is to be installed.
macro(proftui_lacks what project debian_package)
  string(APPEND missing "\n  ${what}: install ${project} (on Debian, ${debian_package})")
endmacro()

macro(proftui_stop_if_lacking)
  if(missing)
    message(FATAL_ERROR "These are missing. Headers come in a development package.${missing}")
  endif()
endmacro()

# Requires a pkg-config MODULE, which becomes PkgConfig::${name}, and HEADERS that compile.
function(proftui_require name project debian_package)
  cmake_parse_arguments(PARSE_ARGV 3 need "" MODULE HEADERS)
  if(need_MODULE)
    pkg_check_modules(${name} IMPORTED_TARGET ${need_MODULE})
    if(NOT ${name}_FOUND)
      proftui_lacks(${need_MODULE} "${project}" ${debian_package})
      set(need_HEADERS "")
    endif()
  endif()
  set(CMAKE_REQUIRED_INCLUDES ${${name}_INCLUDE_DIRS})
  set(CMAKE_REQUIRED_DEFINITIONS -D_GNU_SOURCE -DPCRE2_CODE_UNIT_WIDTH=8)
  foreach(header ${need_HEADERS})
    string(MAKE_C_IDENTIFIER HAVE_${header} found)
    check_include_file(${header} ${found})
    if(NOT ${found})
      unset(${found} CACHE) # so that the next run looks again
      proftui_lacks(${header} "${project}" ${debian_package})
    endif()
  endforeach()
  set(missing "${missing}" PARENT_SCOPE)
endfunction()

# glibc's headers include the kernel's, so without these every other check would fail too.
proftui_require(KERNEL "the Linux kernel's headers" linux-libc-dev
                HEADERS linux/audit.h linux/filter.h linux/seccomp.h)
proftui_stop_if_lacking()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_program(GZIP_PROGRAM gzip REQUIRED)
proftui_require(CURSES ncurses libncurses-dev MODULE ncursesw HEADERS curses.h term.h)
proftui_require(PCRE2 PCRE2 libpcre2-dev MODULE libpcre2-8>=10.36 HEADERS pcre2.h)
proftui_require(ZLIB zlib zlib1g-dev MODULE zlib HEADERS zlib.h)
proftui_require(ZSTD zstd libzstd-dev MODULE libzstd HEADERS zstd.h zstd_errors.h)
proftui_require(LZMA xz liblzma-dev MODULE liblzma HEADERS lzma.h)
proftui_require(YAJL YAJL libyajl-dev MODULE yajl>=2 HEADERS yajl/yajl_parse.h)
proftui_require(ELF elfutils libelf-dev MODULE libelf HEADERS gelf.h)
proftui_require(DW elfutils libdw-dev MODULE libdw
                HEADERS dwarf.h elfutils/libdw.h elfutils/libdwelf.h)
proftui_require(XXHASH xxHash libxxhash-dev HEADERS xxhash.h)
if(BUILD_TESTING)
  proftui_require(CMOCKA "cmocka, or pass -DBUILD_TESTING=OFF" libcmocka-dev MODULE cmocka)
endif()

# Some distributions give libiberty's headers a folder, and some do not.
set(iberty "libiberty, which may come with binutils")
find_path(IBERTY_INCLUDE_DIR demangle.h PATH_SUFFIXES libiberty)
find_library(IBERTY_LIBRARY iberty)
if(IBERTY_INCLUDE_DIR)
  set(IBERTY_INCLUDE_DIRS ${IBERTY_INCLUDE_DIR})
  include_directories(SYSTEM ${IBERTY_INCLUDE_DIR})
endif()
proftui_require(IBERTY "${iberty}" libiberty-dev HEADERS demangle.h libiberty.h)
if(NOT IBERTY_LIBRARY)
  proftui_lacks(libiberty.a "${iberty}" libiberty-dev)
endif()

# musl leaves fts to a library of its own.
proftui_require(FTS musl-fts libc6-dev HEADERS fts.h)
proftui_stop_if_lacking()
check_function_exists(fts_open LIBC_HAS_FTS)
if(NOT LIBC_HAS_FTS)
  find_library(FTS_LIBRARY fts REQUIRED)
endif()

# An archive, unlike a shared library, does not bring in the libraries that it uses.
if(PROFTUI_STATIC)
  find_library(YAJL_ARCHIVE NAMES libyajl_s.a libyajl.a HINTS ${YAJL_LIBRARY_DIRS} REQUIRED)
  set(YAJL_STATIC_LDFLAGS ${YAJL_ARCHIVE})
  foreach(name CURSES PCRE2 ZLIB ZSTD LZMA YAJL ELF DW)
    set_property(TARGET PkgConfig::${name} PROPERTY INTERFACE_LINK_LIBRARIES
                 ${${name}_STATIC_LDFLAGS})
  endforeach()
endif()

function(proftui_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                         $<$<BOOL:${PROFTUI_WERROR}>:-Werror>)
endfunction()

# Each layer is a library of every source file in its folder.
function(proftui_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/src/(main|static_binary)\\.c$")
  add_library(proftui_${folder} STATIC ${sources})
  target_link_libraries(proftui_${folder} PUBLIC ${ARGN})
  proftui_warnings(proftui_${folder})
endfunction()

proftui_layer(model PkgConfig::PCRE2 m)
proftui_layer(parsers proftui_model PkgConfig::YAJL PkgConfig::DW PkgConfig::ELF PkgConfig::ZLIB
              PkgConfig::ZSTD PkgConfig::LZMA ${IBERTY_LIBRARY} Threads::Threads)
proftui_layer(ui proftui_model PkgConfig::CURSES PkgConfig::ZLIB ${FTS_LIBRARY})
proftui_layer(src proftui_parsers proftui_ui)
target_compile_definitions(proftui_src PUBLIC PROFTUI_VERSION="${PROJECT_VERSION}")

add_executable(proftui src/main.c)
target_link_libraries(proftui PRIVATE proftui_src)
proftui_warnings(proftui)
if(PROFTUI_STATIC)
  target_sources(proftui PRIVATE src/static_binary.c)
  target_compile_definitions(proftui PRIVATE PROFTUI_STATIC)
  target_link_options(proftui PRIVATE -static $<$<CONFIG:Release>:-s>)
endif()

add_custom_command(OUTPUT proftui.1.gz DEPENDS man/proftui.1 VERBATIM
                   COMMAND ${GZIP_PROGRAM} -9nc < ${PROJECT_SOURCE_DIR}/man/proftui.1
                           > proftui.1.gz)
add_custom_target(manual ALL DEPENDS proftui.1.gz)

include(GNUInstallDirs)
install(TARGETS proftui)
install(FILES ${PROJECT_BINARY_DIR}/proftui.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES docs/formats.md docs/optimised-code.md docs/recordings.md docs/slow-compiles.md
        TYPE DOC)
install(FILES scripts/completion/proftui.bash RENAME proftui
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
if(NOT PROFTUI_ZSH_COMPLETION_DIR)
  set(PROFTUI_ZSH_COMPLETION_DIR ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
endif()
install(FILES scripts/completion/_proftui DESTINATION ${PROFTUI_ZSH_COMPLETION_DIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "proftui maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Opens what a profiler wrote and shows a flat profile, caller and callee trees,
flame graphs and cost by source line.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# shlibdeps sees symbols, and matching invalid UTF-8 takes only a flag.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libpcre2-8-0 (>= 10.36)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "binutils, linux-perf")
include(CPack)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

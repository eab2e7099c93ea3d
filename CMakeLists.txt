cmake_minimum_required(VERSION 3.18)
project(proftui VERSION 1.0.0 DESCRIPTION "Terminal profile explorer" LANGUAGES C)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(PROFTUI_STATIC "Link one static binary, to copy to other machines" OFF)
option(PROFTUI_WERROR "Treat warnings in the source as errors" OFF)
set(PROFTUI_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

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

# Parsers call small helpers in other files for every line that they read.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT PROFTUI_WERROR)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET ncursesw)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8>=10.36)
pkg_check_modules(COMPRESSION REQUIRED IMPORTED_TARGET zlib libzstd liblzma)
pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET yajl>=2)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libdw libelf)
find_library(IBERTY_LIBRARY iberty REQUIRED)

# An archive, unlike a shared library, does not bring in the libraries that it uses.
if(PROFTUI_STATIC)
  find_library(YAJL_ARCHIVE NAMES libyajl_s.a libyajl.a HINTS ${YAJL_LIBRARY_DIRS} REQUIRED)
  set(YAJL_STATIC_LDFLAGS ${YAJL_ARCHIVE})
  foreach(name CURSES PCRE2 COMPRESSION YAJL ELF)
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
proftui_layer(parsers proftui_model PkgConfig::COMPRESSION PkgConfig::YAJL PkgConfig::ELF
              ${IBERTY_LIBRARY} Threads::Threads)
proftui_layer(ui proftui_model PkgConfig::CURSES PkgConfig::COMPRESSION)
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
                   COMMAND gzip -9nc ${PROJECT_SOURCE_DIR}/man/proftui.1 > proftui.1.gz)
add_custom_target(manual ALL DEPENDS proftui.1.gz)

include(GNUInstallDirs)
install(TARGETS proftui)
install(FILES ${PROJECT_BINARY_DIR}/proftui.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES docs/formats.md docs/optimised-code.md docs/recordings.md docs/slow-compiles.md
        TYPE DOC)
install(FILES scripts/completion/proftui.bash RENAME proftui
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Under /usr, Debian's zsh looks in a folder of its own. Only the install step knows the prefix.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES /usr$ AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${PROJECT_SOURCE_DIR}/scripts/completion/_proftui\"
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/zsh/\${folder}\"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)")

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

cmake_minimum_required(VERSION 3.16)
project(proftui VERSION 1.0.0 DESCRIPTION "Terminal profile explorer" LANGUAGES C)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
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
if(PROFTUI_SANITIZE)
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
pkg_check_modules(COMPRESSION REQUIRED IMPORTED_TARGET zlib libzstd)
pkg_check_modules(YAJL REQUIRED IMPORTED_TARGET yajl>=2)
pkg_check_modules(ELF REQUIRED IMPORTED_TARGET libdw libelf)
find_library(IBERTY_LIBRARY iberty REQUIRED)

function(proftui_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                         $<$<BOOL:${PROFTUI_WERROR}>:-Werror>)
endfunction()

# Each layer is a library of every source file in its folder.
function(proftui_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER sources EXCLUDE REGEX "/src/main\\.c$")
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

include(GNUInstallDirs)
install(TARGETS proftui)
install(FILES man/proftui.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC proftui_src PkgConfig::CMOCKA util)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PROFTUI_BINARY="$<TARGET_FILE:proftui>"
                           PRELOAD_DIR="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(test_support proftui)
target_compile_options(test_support PUBLIC -Wall)

# Libraries that tests load into the program, to see or to steer what it does.
file(GLOB preload_sources CONFIGURE_DEPENDS support/preload/*.c)
foreach(source ${preload_sources})
  get_filename_component(name ${source} NAME_WE)
  add_library(${name} MODULE ${source})
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
  target_include_directories(${name} PRIVATE ${PCRE2_INCLUDE_DIRS})
  # They reach the shells that start the program too, and those have no sanitizer.
  target_compile_options(${name} PRIVATE -Wall -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
  add_dependencies(test_support ${name})
endforeach()

# Each test_*.c is a program of its own.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                       ENVIRONMENT XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}/state)
endforeach()

target_sources(test_options PRIVATE program/option_cases.c)
target_sources(test_keys PRIVATE ui/key_cases.c)
target_sources(test_pairs PRIVATE program/input_kinds.c)
target_sources(test_warnings PRIVATE program/input_kinds.c)

option(PROFTUI_FUZZ "Build the libFuzzer targets, as scripts/fuzz does" OFF)
if(PROFTUI_FUZZ)
  add_subdirectory(fuzz)
endif()

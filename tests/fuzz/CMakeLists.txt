if(NOT PROFTUI_SANITIZE MATCHES fuzzer-no-link)
  message(FATAL_ERROR "The fuzzers need clang and fuzzer-no-link in PROFTUI_SANITIZE; see scripts/fuzz")
endif()

foreach(name fuzz_input fuzz_keys)
  add_executable(${name} ${name}.c tight_arrays.c)
  target_link_libraries(${name} PRIVATE test_support)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer LINKER:--wrap=array_grow)
endforeach()

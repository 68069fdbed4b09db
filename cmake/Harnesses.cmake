# Programs that measure or fuzz ours.

# `benchmarks` builds each bench/NAME.c as bench/NAME. It is not part of `all`.
add_custom_target(benchmarks)
file(GLOB benchmark_sources CONFIGURE_DEPENDS bench/*.c)
foreach(source IN LISTS benchmark_sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${source})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench)
  target_link_libraries(bench_${name} PRIVATE permkit_static GMP::GMP)
  permkit_configure(bench_${name})
  add_dependencies(benchmarks bench_${name})
endforeach()

# `fuzzers` builds each tests/fuzz/fuzz_NAME.c as fuzz/fuzz_NAME, with the other C files beside it.
# Without PERMKIT_FUZZ it cannot search, but can still replay its seeds, which is a test.
if(PERMKIT_FUZZ OR (CMAKE_C_COMPILER_ID STREQUAL Clang AND PERMKIT_SANITIZE MATCHES address))
  add_custom_target(fuzzers)
  file(GLOB fuzzer_sources CONFIGURE_DEPENDS tests/fuzz/fuzz_*.c)
  permkit_sources(fuzzer_helpers tests/fuzz)
  list(FILTER fuzzer_helpers EXCLUDE REGEX "/fuzz_[^/]*$")
  add_library(fuzz_common OBJECT ${fuzzer_helpers})
  target_link_libraries(fuzz_common PUBLIC permkit_cli)
  permkit_configure(fuzz_common)

  foreach(source IN LISTS fuzzer_sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY fuzz)
    target_link_libraries(${name} PRIVATE fuzz_common)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    permkit_configure(${name})
    add_dependencies(fuzzers ${name})

    string(REPLACE fuzz_ "" subject ${name})
    file(GLOB seeds CONFIGURE_DEPENDS tests/fuzz/seeds/${subject}/*)
    add_test(NAME fuzz/${subject} COMMAND ${name} -runs=1 ${seeds})
  endforeach()
endif()

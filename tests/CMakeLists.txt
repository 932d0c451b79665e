set(here "${CMAKE_CURRENT_SOURCE_DIR}")

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS unit/*.cc support/*.cc)
add_executable(unit_tests ${unit_sources})
target_include_directories(unit_tests PRIVATE .)
target_link_libraries(unit_tests PRIVATE tfgraphdiff_core system::protozero GTest::gmock_main)
batch_by_folder(unit_tests)
target_compile_definitions(unit_tests PRIVATE TFGRAPHDIFF_FIXTURES="${PROJECT_SOURCE_DIR}/fixtures")
# Optimizing the tests' own code would double the time to build them, and gain nothing.
target_compile_options(unit_tests PRIVATE -O0)

# Built everywhere, so that they cannot rot; linked only with libFuzzer.
foreach(fuzzer reader_fuzzer parser_fuzzer)
  add_library(${fuzzer}_target OBJECT fuzz/${fuzzer}.cc)
  target_include_directories(${fuzzer}_target PRIVATE .)
  target_link_libraries(${fuzzer}_target PUBLIC tfgraphdiff_core)
  if(TFGRAPHDIFF_FUZZ)
    add_executable(${fuzzer})
    target_link_libraries(${fuzzer} PRIVATE ${fuzzer}_target)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    add_test(NAME ${fuzzer}
             COMMAND "${here}/fuzz/${fuzzer}_seeds" $<TARGET_FILE:tfgraphdiff> ${fuzzer}_seeds $<TARGET_FILE:${fuzzer}>)
  endif()
  target_compile_options(${fuzzer}_target PRIVATE -O0)
endforeach()

# In parts, so that no core waits for one long test.
foreach(shard RANGE 3)
  add_test(NAME unit/${shard} COMMAND unit_tests --gtest_brief=1)
  set_tests_properties(unit/${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
endforeach()

file(GLOB transcripts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/fixtures/expected/*.txt")
foreach(transcript IN LISTS transcripts)
  cmake_path(GET transcript STEM name)
  add_test(NAME "transcript/${name}" COMMAND "${here}/transcripts/run" $<TARGET_FILE:tfgraphdiff> "${transcript}")
endforeach()
# Sanitizers reserve terabytes of address space, which `ulimit -v` refuses.
set_tests_properties(transcript/limits PROPERTIES LABELS unsanitized)

add_test(NAME schemas COMMAND "${here}/schemas/run" $<TARGET_FILE:tfgraphdiff>)
add_test(NAME sarif COMMAND "${here}/sarif/run" $<TARGET_FILE:tfgraphdiff>)
add_test(NAME layout COMMAND "${here}/layout/run")

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/*.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
add_test(NAME manual COMMAND "${here}/manual/run" $<TARGET_FILE:tfgraphdiff> ${pages})

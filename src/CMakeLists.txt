# Each folder uses only those before it.
set(layers graph input model parse snapshot diff rules report cli)

list(TRANSFORM layers APPEND "/*.cc" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

add_library(tfgraphdiff_core STATIC ${sources})
target_include_directories(tfgraphdiff_core PUBLIC .)
target_include_directories(tfgraphdiff_core SYSTEM PRIVATE ${DTL_INCLUDE_DIR} ${NETTLE_INCLUDE_DIR})
target_link_libraries(tfgraphdiff_core
  PUBLIC fmt::fmt range-v3::range-v3 nlohmann_json::nlohmann_json
  PRIVATE cxxopts::cxxopts yaml-cpp simdjson::simdjson LibArchive::LibArchive ICU::uc
          ${NETTLE_LIBRARY} Threads::Threads)
set_source_files_properties(cli/help.cc PROPERTIES
  COMPILE_DEFINITIONS TFGRAPHDIFF_VERSION="${PROJECT_VERSION}")
include(report/html/page.cmake)

add_executable(tfgraphdiff main.cc)
target_link_libraries(tfgraphdiff PRIVATE tfgraphdiff_core)

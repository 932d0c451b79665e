# What every line or vertex of a log passes through is worth more of the compiler's time.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS
     base/*.cc graph/*.cc input/*.cc model/*.cc dialect/*.cc source/*.cc diff/*.cc)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
list(REMOVE_ITEM sources ${hot_sources} "${CMAKE_CURRENT_SOURCE_DIR}/main.cc")

add_library(tfgraphdiff_hot OBJECT ${hot_sources})
add_library(tfgraphdiff_core STATIC ${sources})
foreach(library tfgraphdiff_hot tfgraphdiff_core)
  target_include_directories(${library} PUBLIC .)
  target_link_libraries(${library}
    PUBLIC system::fmt system::nlohmann-json system::range-v3
    PRIVATE system::archive system::boost system::cxxopts system::dtl system::nettle
            system::nghttp2 system::protozero system::toml system::utf8proc system::xxhash system::yaml-cpp system::z Threads::Threads)
endforeach()
batch_by_folder(tfgraphdiff_hot base+graph+model+dialect+diff input+source)
# Of about equal cost, so that no core is left waiting for the last.
batch_by_folder(tfgraphdiff_core check explain+comparison+gate+cli system+repository+mock+capture report)
target_link_libraries(tfgraphdiff_core PRIVATE tfgraphdiff_hot)
# In a unit as large as a batch, GCC would stop inlining even the members of string_view.
target_compile_options(tfgraphdiff_hot PRIVATE
  $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150> $<$<CONFIG:Sanitize>:-O1>)

if(TFGRAPHDIFF_PROFILE)
  # A profile goes by the sources' paths, which ccache rewrites in one pass and not in the other.
  set_target_properties(tfgraphdiff_hot PROPERTIES CXX_COMPILER_LAUNCHER "")
endif()
if(TFGRAPHDIFF_PROFILE STREQUAL "generate")
  target_compile_options(tfgraphdiff_hot PRIVATE -fprofile-generate)
  target_link_options(tfgraphdiff_hot INTERFACE -fprofile-generate)
elseif(TFGRAPHDIFF_PROFILE STREQUAL "use")
  # Two threads count at once, and the training runs only some of the code.
  target_compile_options(tfgraphdiff_hot PRIVATE -fprofile-use -fprofile-correction -fprofile-partial-training)
endif()

target_compile_definitions(tfgraphdiff_core PRIVATE TFGRAPHDIFF_VERSION="${PROJECT_VERSION}")
include(check/rules/packs/embed.cmake)
include(report/html/page.cmake)

add_executable(tfgraphdiff main.cc)
# The hot objects come first, so that theirs are the copies of inline functions that are kept.
target_link_libraries(tfgraphdiff PRIVATE tfgraphdiff_hot tfgraphdiff_core)

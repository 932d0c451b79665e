# Every library comes from the system, as the target system::NAME. Each is found by its files, not
# by its own CMake package, because few of those offer the static library.

if(TFGRAPHDIFF_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  add_link_options(-static-pie)
endif()

function(missing_package what package)
  message(FATAL_ERROR "${what} was not found. On Debian or Ubuntu: apt-get install ${package}")
endfunction()

# A library that is all in its headers. Each header is noted, to find its licence by.
function(require_headers name header package)
  find_path(${name}_INCLUDE_DIR ${header})
  if(NOT EXISTS "${${name}_INCLUDE_DIR}/${header}")
    missing_package(${header} ${package})
  endif()
  add_library(system::${name} INTERFACE IMPORTED)
  target_include_directories(system::${name} INTERFACE "${${name}_INCLUDE_DIR}")
  set_property(GLOBAL APPEND PROPERTY THIRD_PARTY_FILES "${${name}_INCLUDE_DIR}/${header}")
endfunction()

# The further arguments are the libraries that this one uses.
function(require_library name header package)
  require_headers(${name} ${header} ${package})
  find_library(library ${name} NO_CACHE)
  if(NOT library)
    missing_package(lib${name} ${package})
  endif()
  target_link_libraries(system::${name} INTERFACE "${library}" ${ARGN})
endfunction()

find_package(Threads REQUIRED)
require_headers(boost boost/version.hpp libboost-dev)
require_headers(cxxopts cxxopts.hpp libcxxopts-dev)
require_headers(dtl dtl/dtl.hpp libdtl-dev)
require_headers(nlohmann-json nlohmann/json.hpp nlohmann-json3-dev)
require_headers(protozero protozero/pbf_reader.hpp libprotozero-dev)
require_headers(range-v3 range/v3/version.hpp librange-v3-dev)
require_headers(toml toml++/toml.h libtomlplusplus-dev)
require_headers(xxhash xxhash.h libxxhash-dev)
require_library(nettle nettle/hmac.h nettle-dev)
require_library(nghttp2 nghttp2/nghttp2.h libnghttp2-dev)
require_library(utf8proc utf8proc.h libutf8proc-dev)
require_library(yaml-cpp yaml-cpp/yaml.h libyaml-cpp-dev)
require_library(z zlib.h zlib1g-dev)

if(TFGRAPHDIFF_STATIC)
  require_library(bz2 bzlib.h libbz2-dev)
  require_library(lzma lzma.h liblzma-dev)
  require_library(zstd zstd.h libzstd-dev)
  require_library(archive archive.h libarchive-dev
                  system::bz2 system::lzma system::nettle system::z system::zstd)
  # Debian has no static fmt.
  require_headers(fmt fmt/format.h libfmt-dev)
  target_compile_definitions(system::fmt INTERFACE FMT_HEADER_ONLY)
else()
  require_library(archive archive.h libarchive-dev)
  require_library(fmt fmt/format.h libfmt-dev)
endif()

if(BUILD_TESTING)
  find_package(GTest QUIET CONFIG)
  if(NOT GTest_FOUND)
    missing_package(GoogleTest "libgtest-dev libgmock-dev")
  endif()
endif()

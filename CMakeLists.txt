cmake_minimum_required(VERSION 3.22)
project(tfgraphdiff VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Diff the dependency graphs in two Terraform or OpenTofu logs")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

option(BUILD_TESTING "Build the tests" ON)
option(TFGRAPHDIFF_WERROR "Treat compiler warnings as errors" OFF)
option(TFGRAPHDIFF_STATIC "Link every library into the program" OFF)
option(CMAKE_UNITY_BUILD "Compile the sources in batches, which is several times faster" ON)
option(TFGRAPHDIFF_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(TFGRAPHDIFF_PROFILE "" CACHE STRING "For GCC: generate a profile of the reader, or use one")

# Designated initializers leave out the members that have defaults, on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers $<$<BOOL:${TFGRAPHDIFF_WERROR}>:-Werror>)

include(scripts/cmake/dependencies.cmake)
include(scripts/cmake/batches.cmake)
add_subdirectory(src)
include(scripts/cmake/package.cmake)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()

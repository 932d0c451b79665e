# Compiles the sources of some folders as one unit, which reads their headers and instantiates their
# templates once. Private names must therefore differ within a namespace.

# Each further argument is a unit: its folders, joined by +. Any other folder is a unit by itself.
function(batch_by_folder target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH group)
    foreach(unit IN LISTS ARGN)
      string(REPLACE "+" "|" folders "${unit}")
      if(path MATCHES "^(${folders})/")
        set(group "${unit}")
      endif()
    endforeach()
    string(MAKE_C_IDENTIFIER "${group}" group)
    # Clang's analyzer skips included sources unless the file that includes them has this name.
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP UnifiedSource_${group})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  # GCC takes an included source for a header, in which a private type would be a fault.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

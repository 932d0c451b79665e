# Gives check/rules/packs.cc the text of each pack, as a string literal to include.

file(GLOB packs CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.yaml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${packs})
foreach(pack ${packs})
  file(READ "${pack}" text)
  cmake_path(GET pack STEM name)
  file(CONFIGURE OUTPUT "embedded/packs/${name}.inc" CONTENT "R\"pack(@text@)pack\"\n" @ONLY)
endforeach()
target_include_directories(tfgraphdiff_core SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")

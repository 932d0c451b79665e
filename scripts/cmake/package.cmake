# What `cmake --install` installs, and the .deb and tarball that CPack makes of it.

include(GNUInstallDirs)

function(install_generated kind file destination)
  set(path "${PROJECT_BINARY_DIR}/generated/${file}")
  add_custom_command(
    OUTPUT "${path}"
    COMMAND tfgraphdiff --generate ${kind} --output "${path}"
    DEPENDS tfgraphdiff
    VERBATIM)
  add_custom_target(generated_${kind} ALL DEPENDS "${path}")
  install(FILES "${path}" DESTINATION "${destination}")
endfunction()

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/generated")
install(TARGETS tfgraphdiff)
install_generated(man tfgraphdiff.1 "${CMAKE_INSTALL_MANDIR}/man1")
install_generated(bash tfgraphdiff "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install_generated(zsh _tfgraphdiff "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(DIRECTORY docs/schemas DESTINATION "${CMAKE_INSTALL_DATADIR}/tfgraphdiff")
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(TFGRAPHDIFF_STATIC)
  get_property(third_party GLOBAL PROPERTY THIRD_PARTY_FILES)
  foreach(runtime libc.a libstdc++.a)
    execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=${runtime}
                    OUTPUT_VARIABLE path OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND third_party "${path}")
  endforeach()
  set(notices "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt")
  add_custom_target(notices
    COMMAND "${PROJECT_SOURCE_DIR}/scripts/licence-notices" ${third_party} ${DAGRE_LICENSE} > "${notices}"
    VERBATIM)
  install(FILES "${notices}" TYPE DOC OPTIONAL)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The tfgraphdiff authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds the orderings that an upgrade loses, and the transformer step to blame.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME tfgraphdiff-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE arm64)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
include(CPack)

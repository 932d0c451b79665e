# Bundles the page with its layout library, and embeds it in tfgraphdiff_core.

# Debian has only an abandoned fork of dagre, so it comes from its makers' npm package.
set(dagre_version 3.1.5)
set(dagre_sha256 dc352ee4e09d57d057d1770426dde7a3e5a736cbf6b82dda228e8abf5929df89)
set(DAGRE_ARCHIVE "" CACHE FILEPATH "What `npm pack @dagrejs/dagre@${dagre_version}` writes")

find_program(ESBUILD esbuild)
if(NOT ESBUILD)
  missing_package(esbuild esbuild)
endif()

set(work "${CMAKE_CURRENT_BINARY_DIR}/page")
set(archive "${DAGRE_ARCHIVE}")
if(NOT archive)
  set(archive "${work}/dagrejs-dagre-${dagre_version}.tgz")
  if(NOT EXISTS "${archive}")
    find_program(NPM npm)
    if(NOT NPM)
      missing_package(npm npm)
    endif()
    file(MAKE_DIRECTORY "${work}")
    execute_process(COMMAND "${NPM}" pack --prefer-offline --loglevel error @dagrejs/dagre@${dagre_version}
                    WORKING_DIRECTORY "${work}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()
file(SHA256 "${archive}" sha256)
if(NOT sha256 STREQUAL dagre_sha256)
  message(FATAL_ERROR "${archive} is not dagre ${dagre_version}: its SHA-256 is ${sha256}")
endif()
file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}")
set(dagre "${work}/package/dist")
# It is also that of graphlib, which the package has built in.
set(DAGRE_LICENSE "${work}/dagre/LICENSE" CACHE INTERNAL "dagre's licence notice")
configure_file("${dagre}/dagre.esm.js.LEGAL.txt" "${DAGRE_LICENSE}" COPYONLY)

set(page "${CMAKE_CURRENT_LIST_DIR}/page")
file(GLOB_RECURSE page_files CONFIGURE_DEPENDS "${page}/*")
add_custom_command(
  OUTPUT "${work}/embedded_page.cc"
  COMMAND "${ESBUILD}" main.js page.css --bundle --format=esm --minify --legal-comments=none
          --log-level=warning "--alias:@dagrejs/dagre=${dagre}/dagre.esm.js" "--outdir=${work}"
  COMMAND "${CMAKE_COMMAND}" "-DWORK=${work}" "-DNOTICE=${DAGRE_LICENSE}"
          -P "${CMAKE_CURRENT_LIST_DIR}/embed.cmake"
  WORKING_DIRECTORY "${page}"
  DEPENDS ${page_files} "${archive}" "${CMAKE_CURRENT_LIST_DIR}/embed.cmake"
  COMMENT "Bundling the HTML report's page"
  VERBATIM)
# A target of its own: a command of tfgraphdiff_core would wait for all that it links, and its sources with it.
add_library(tfgraphdiff_page OBJECT "${work}/embedded_page.cc")
target_include_directories(tfgraphdiff_page PRIVATE .)
target_compile_options(tfgraphdiff_page PRIVATE -Wno-overlength-strings)
set_target_properties(tfgraphdiff_page PROPERTIES UNITY_BUILD OFF)
target_sources(tfgraphdiff_core PRIVATE $<TARGET_OBJECTS:tfgraphdiff_page>)

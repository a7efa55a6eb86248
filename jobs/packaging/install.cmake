# `cmake --install` and the packages of `cpack`.
include(GNUInstallDirs)

set_target_properties(sprague sprague_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH TRUE)
install(TARGETS sprague)
install(FILES jobs/api/sprague.h TYPE INCLUDE)
install(DIRECTORY jobs/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/sprague)

# For find_package(Sprague), which gives Sprague::sprague and Sprague::static.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sprague)
set_target_properties(sprague_shared PROPERTIES EXPORT_NAME sprague)
set_target_properties(sprague_static PROPERTIES EXPORT_NAME static)
install(TARGETS sprague_shared sprague_static EXPORT libraries INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT libraries NAMESPACE Sprague:: FILE SpragueConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(SpragueConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/SpragueConfigVersion.cmake DESTINATION ${package_folder})

# For pkg-config. The paths are relative, since the prefix may be chosen after the build.
file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN dependencies " " private_libraries)
configure_file(${CMAKE_CURRENT_LIST_DIR}/sprague.pc.in sprague.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sprague.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(DIRECTORY jobs games/lua DESTINATION ${CMAKE_INSTALL_DATADIR}/sprague
        FILES_MATCHING PATTERN *.job PATTERN *.lua PATTERN *.txt
        REGEX "/jobs/(api|cli|examples|packaging|python)$" EXCLUDE)
install(DIRECTORY slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/sprague USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/completion.sh RENAME sprague
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

install(CODE "set(sprague \"$<TARGET_FILE:sprague>\")
              set(page \"${PROJECT_BINARY_DIR}/sprague.1\")
              include(\"${CMAKE_CURRENT_LIST_DIR}/manual.cmake\")")
install(FILES ${PROJECT_BINARY_DIR}/sprague.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Sprague project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Exhaustive solver of combinatorial games")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Computes Grundy tables, proves periods and checks claims, on threads and MPI ranks.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
if(TARGET PkgConfig::cairo)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
endif()
if(SPRAGUE_MPI)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openmpi-bin)
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME sprague-${PROJECT_VERSION})
set(CPACK_VERBATIM_VARIABLES ON)
string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" top ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${top}/(\\.git($|/)|build|results/)" "/__pycache__/" "^${top}/[^/]*\\.h5$")
include(CPack)

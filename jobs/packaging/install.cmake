# `cmake --install` and the packages of `cpack`.
include(GNUInstallDirs)

set_target_properties(sprague PROPERTIES INSTALL_RPATH_USE_LINK_PATH TRUE)
install(TARGETS sprague)
install(DIRECTORY jobs games/lua DESTINATION ${CMAKE_INSTALL_DATADIR}/sprague
        FILES_MATCHING PATTERN *.job PATTERN *.lua PATTERN *.txt
        REGEX "/jobs/(api|cli|examples|packaging)$" EXCLUDE)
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
if(TARGET PkgConfig::cairo)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS openmpi-bin)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME sprague-${PROJECT_VERSION})
set(CPACK_VERBATIM_VARIABLES ON)
string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" top ${PROJECT_SOURCE_DIR})
set(CPACK_SOURCE_IGNORE_FILES "^${top}/(\\.git($|/)|build|results/)" "/__pycache__/" "^${top}/[^/]*\\.h5$")
include(CPack)

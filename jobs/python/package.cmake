# The Python package is jobs/python/sprague with a copy of the shared library.

if(SKBUILD) # pip is making a wheel, which has no place for links or for a version in a name
  set_property(TARGET sprague_shared PROPERTY VERSION)
  set_property(TARGET sprague_shared PROPERTY SOVERSION)
  set_target_properties(sprague_shared PROPERTIES INSTALL_RPATH_USE_LINK_PATH TRUE)
  install(TARGETS sprague_shared DESTINATION sprague)
  return()
endif()

# In the build folder, python/sprague is the same package, made of links.
set(package ${PROJECT_BINARY_DIR}/python/sprague)
file(REMOVE_RECURSE ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/sprague/*.py*
                                    ${CMAKE_CURRENT_LIST_DIR}/sprague/py.typed)
foreach(module ${modules} ../../libsprague.so)
  get_filename_component(name ${module} NAME)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()

# Builds each example against an installed Sprague:
#
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build
cmake_minimum_required(VERSION 3.18)
project(examples C)

find_package(Sprague 0.1 REQUIRED)
find_package(MPI COMPONENTS C)
set(LIBRARY Sprague::sprague CACHE STRING "Sprague::sprague, or Sprague::static")

file(GLOB sources *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  file(STRINGS ${source} calls_mpi REGEX "<mpi.h>")
  if(NOT calls_mpi)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${LIBRARY})
  elseif(MPI_FOUND)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${LIBRARY} MPI::MPI_C)
  endif()
endforeach()

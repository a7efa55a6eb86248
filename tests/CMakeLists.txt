pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC sprague_core PkgConfig::cmocka)

set(leaks suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0)

# Unit tests: each test_*.c is a cmocka program.
file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
add_custom_target(unit_tests)
foreach(file ${unit_tests})
  string(REGEX REPLACE "test_(.*)\\.c$" "\\1" name ${file})
  string(REPLACE "/" "." name ${name})
  add_executable(${name} ${file})
  if(file MATCHES "^library/") # these are hosts of the library, and see nothing inside it
    target_include_directories(${name} SYSTEM PRIVATE ${HDF5_INCLUDE_DIRS})
    target_link_libraries(${name} PRIVATE sprague_shared PkgConfig::cmocka OpenMP::OpenMP_C ${HDF5_LIBRARIES})
  else()
    target_link_libraries(${name} PRIVATE test_support)
  endif()
  add_dependencies(unit_tests ${name})
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 600
                                          ENVIRONMENT "OMP_WAIT_POLICY=passive;LSAN_OPTIONS=${leaks}")
endforeach()
if(TARGET PkgConfig::cgraph)
  target_compile_definitions(engine.graph.read PRIVATE SG_HAS_CGRAPH)
endif()
set_tests_properties(engine.solvers.octal PROPERTIES COST 100) # the longest starts first

# Programs that the tests in cli/ start under mpirun.
if(SPRAGUE_MPI)
  add_executable(mpi_host library/mpi_host.c)
  target_link_libraries(mpi_host PRIVATE sprague_shared PkgConfig::cmocka MPI::MPI_C)
  add_dependencies(unit_tests mpi_host)
endif()
if(SPRAGUE_MPI AND CMAKE_BUILD_TYPE STREQUAL Debug)
  add_executable(out_of_step engine/parallel/out_of_step.c)
  target_link_libraries(out_of_step PRIVATE sprague_core)
  add_dependencies(unit_tests out_of_step)
endif()

# Tests of the real program and of the Python package: each test_*.py in cli/ and python/, and under
# the label "slow" each slow_*.py.
foreach(python python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import h5py, networkx, pandas, scipy, pydot, matplotlib, tqdm, nbclient, ipykernel"
                  RESULT_VARIABLE failed ERROR_QUIET)
  if(NOT failed AND NOT test_python)
    set(test_python ${python})
  endif()
endforeach()
if(NOT test_python)
  message(FATAL_ERROR "The tests need Python 3 with the packages that docs/installing.md lists")
endif()

set(environment SPRAGUE=$<TARGET_FILE:sprague> SPRAGUE_HAS_MPI=$<BOOL:${SPRAGUE_MPI}>)
file(GLOB program_tests CONFIGURE_DEPENDS cli/test_*.py cli/slow_*.py python/test_*.py python/slow_*.py)
foreach(file ${program_tests})
  get_filename_component(module ${file} NAME_WE)
  get_filename_component(folder ${file} DIRECTORY)
  get_filename_component(kind ${folder} NAME)
  string(REGEX REPLACE "^test_" "${kind}." name ${module})
  string(REGEX REPLACE "^slow_" "slow." name ${name})
  string(REGEX MATCH "^[a-z]+" label ${name})
  add_test(NAME ${name} COMMAND ${test_python} -B -m unittest -v ${module} WORKING_DIRECTORY ${folder})
  set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 3600 ENVIRONMENT "${environment}")
endforeach()

# A sample of them for the sanitizers, which reaches every command and every solver's exchanges.
# The longest come first.
set(sample
    fixtures.Fixtures.test_every_command_keeps_its_fields_and_its_exit_code
    every_game.EveryGame.test_every_game_is_solved_stored_verified_and_queried
    partitioned.Searches.test_a_checkpoint_continues_divided_or_whole
    partitioned.Tables.test_checks_and_queries_give_the_same_answers
    call_sites
    launching.KeepingInStep
    launching.Tasks
    job_files.JobFiles.test_steps_read_what_earlier_ones_wrote_and_a_second_run_rewrites_nothing
    checkpoints.Checkpoints.test_a_signal_at_any_one_rank_stops_all
    checkpoints.Checkpoints.test_the_checkpoint_of_another_run_is_refused_and_kept
    files.Failures.test_a_failure_on_one_rank_ends_all
    check.FormulaClaims.test_a_file_gives_what_its_game_does
    lua_faults.Faults.test_ranks_report_one_fault
    rows.RowTest.test_a_row_is_the_same_on_any_team_and_kernel
    library.Hosts)
if(SPRAGUE_SANITIZE)
  foreach(name ${sample})
    add_test(NAME sample.${name} COMMAND ${test_python} -B -m unittest -v test_${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(sample.${name} PROPERTIES LABELS sample TIMEOUT 600
                                                   ENVIRONMENT "${environment};LSAN_OPTIONS=${leaks}")
  endforeach()
endif()

if(SPRAGUE_MPI)
  add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/slurm/run ${test_python})
  set_tests_properties(slurm PROPERTIES LABELS cli TIMEOUT 900 SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endif()

# The benchmark compiles its baselines itself; this target only lets the linter see them.
file(GLOB baselines bench/baselines/*.c)
add_library(baselines OBJECT EXCLUDE_FROM_ALL ${baselines})
target_compile_options(baselines PRIVATE -w)

# The same for the examples, which cli/test_library.py builds against an installed copy.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/jobs/examples/*.c)
add_library(examples OBJECT EXCLUDE_FROM_ALL ${examples})
target_link_libraries(examples PRIVATE sprague_shared $<TARGET_NAME_IF_EXISTS:MPI::MPI_C>)

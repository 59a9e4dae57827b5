include(GoogleTest)

add_executable(fleck-tests
  support.cc
  models/base/message_test.cc models/math/maths_test.cc models/results/findings_test.cc
  models/settings/settings_test.cc
  kernels/backend/backend_test.cc kernels/backend/worker_choice_test.cc kernels/cpu/fallback_test.cc
  kernels/image/convolver_test.cc kernels/shared/shared_matcher_test.cc
  kernels/track/consensus_test.cc kernels/track/engine_test.cc
  analysis/gauges/gauge_test.cc analysis/geometry/axes_test.cc analysis/geometry/exact_field.cc
  analysis/strain/stereo_analyser_test.cc analysis/strain/strain_test.cc analysis/tensile/tensile_test.cc
  analysis/comparison/comparison_test.cc analysis/fracture/cracks_test.cc
  analysis/vibration/spectrum_test.cc
  io/exports/column_table_test.cc io/loads/load_record_test.cc io/project/kernel_file_test.cc
  io/project/text_files_test.cc io/results/results_test.cc io/system/cgroup_test.cc
  io/rigs/rig_file_test.cc io/text/fuzz_test.cc io/text/names_test.cc
  solver/devices/cluster_test.cc solver/devices/workers_test.cc solver/guess/jump_test.cc
  solver/guess/look_alike_test.cc
  solver/pipeline/calibrate_rig_test.cc analysis/calibration/target_test.cc
  solver/pipeline/assess_test.cc solver/pipeline/job_test.cc solver/pipeline/large_image_test.cc
  solver/pipeline/stereo_test.cc
  solver/prefilter/prefilter_test.cc solver/prefilter/survey_test.cc
  solver/region/outline_test.cc solver/region/region_test.cc solver/region/sector_test.cc
  solver/tracking/accuracy_test.cc solver/tracking/adapt_test.cc
  solver/tracking/control_points_test.cc solver/tracking/crack_test.cc
  solver/tracking/lighting_test.cc
  solver/tracking/series_test.cc solver/tracking/sharpen_test.cc solver/tracking/spoilers_test.cc)
fleck_batch(fleck-tests BY_LAYER)
fleck_link_parts(fleck-tests)
target_link_libraries(fleck-tests
  PRIVATE hwy::hwy opencv_core opencv_imgproc GTest::gmock GTest::gtest_main rapidcheck
          HDF5::HDF5 ${FLECK_MATIO})
target_link_libraries(fleck-tests PRIVATE Eigen3::Eigen)
add_dependencies(fleck-tests fleck_bundle)
target_compile_definitions(fleck-tests PRIVATE FLECK_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
# The tests' own code is not what takes the time, and builds much faster so.
target_compile_options(fleck-tests PRIVATE -O0)
gtest_discover_tests(fleck-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)

# A program of their own, since they change how OpenCV runs its loops, and so that the
# thread-sanitizer preset builds nothing else.
add_executable(fleck-thread-tests
  support.cc threads/arena_test.cc threads/concurrent_jobs_test.cc threads/main.cc)
fleck_batch(fleck-thread-tests)
fleck_link_parts(fleck-thread-tests)
target_link_libraries(fleck-thread-tests PRIVATE opencv_core GTest::gmock)
target_compile_options(fleck-thread-tests PRIVATE -O0)
add_test(NAME threads COMMAND fleck-thread-tests)
set_tests_properties(threads PROPERTIES LABELS threads
  ENVIRONMENT TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/threads/suppressions.txt)

# The program itself, against files that other libraries write and read. Debian's Python has them.
find_program(FLECK_SYSTEM_PYTHON python3 PATHS $ENV{FLECK_VENV}/bin /usr/bin NO_DEFAULT_PATH)
foreach(topic analysis answers calibrate commands exports figures filter interruptions keeping images ranks series
              stacks stereo trust videos)
  add_test(NAME cli.${topic} COMMAND ${FLECK_SYSTEM_PYTHON} -B -m unittest test_${topic}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli.${topic} PROPERTIES ENVIRONMENT FLECK=$<TARGET_FILE:fleck>)
endforeach()
if(NOT MPI_CXX_FOUND)
  set_tests_properties(cli.ranks PROPERTIES DISABLED ON)
endif()

function(fleck_pytest name path)
  add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider ${path}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;FLECK_BUILD=${PROJECT_BINARY_DIR}"
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

if(FLECK_HAS_PYTHON)
  fleck_pytest(python python)
  fleck_pytest(manual manual)
  fleck_pytest(package package)
  if(NOT FLECK_HAS_QT OR NOT MPI_CXX_FOUND)
    set_tests_properties(manual PROPERTIES DISABLED ON)
  endif()
endif()
if(FLECK_HAS_GUI)
  add_subdirectory(gui)
endif()
if(NOT FLECK_HAS_QT)
  set_tests_properties(cli.figures PROPERTIES DISABLED ON)
endif()

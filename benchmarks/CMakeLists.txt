add_executable(fleck-benchmark main.cc standard_pair.cc)
target_link_libraries(fleck-benchmark PRIVATE fleck_solver benchmark::benchmark)

add_executable(fleck
  arguments.cc demo_command.cc devices_command.cc export_command.cc info_command.cc main.cc
  reporter.cc run_command.cc)
target_link_libraries(fleck PRIVATE fleck_solver CLI11::CLI11)

lab_dep = declare_dependency(
  link_with: static_library(
    'lab',
    'trial.c',
    dependencies: world_dep,
  ),
  include_directories: '.',
  dependencies: world_dep,
)

textbook_dep = declare_dependency(
  link_with: static_library(
    'textbook',
    'centre_grid.c',
    dependencies: world_dep,
  ),
  include_directories: '.',
  dependencies: world_dep,
)

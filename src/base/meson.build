base_dep = declare_dependency(
  link_with: static_library(
    'base',
    'ladder.c', 'output.c', 'words.c',
    dependencies: [math_dep, posix_dep],
  ),
  include_directories: '.',
  dependencies: [math_dep, posix_dep],
)

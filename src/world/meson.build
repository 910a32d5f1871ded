world_dep = declare_dependency(
  link_with: static_library(
    'world',
    'scenes.c', 'words.c', 'world.c',
    dependencies: [builtin_broadphase_dep, math_dep, posix_dep],
  ),
  include_directories: '.',
  dependencies: [builtin_broadphase_dep, math_dep, posix_dep],
)

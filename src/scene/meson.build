scene_dep = declare_dependency(
  link_with: static_library(
    'scene',
    'editing.c', 'groups.c', 'pick.c', 'scenes.c', 'world.c',
    dependencies: [base_dep, builtin_broadphase_dep],
  ),
  include_directories: '.',
  dependencies: [base_dep, builtin_broadphase_dep],
)

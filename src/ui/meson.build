# SDL is not passed on, so the folder above cannot include it.
ui_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'host.c',
    dependencies: [lab_dep, sdl_deps],
  ),
  include_directories: '.',
  dependencies: lab_dep,
)

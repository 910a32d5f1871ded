subdir('draw')
subdir('views')

# SDL is not passed on, so the folder above cannot include it.
ui_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'display.c', 'host.c', 'input.c', 'loop.c', 'plot.c',
    dependencies: views_dep,
  ),
  include_directories: '.',
  dependencies: lab_dep,
)

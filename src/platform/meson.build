subdir('views')

icon_bytes = custom_target(
  'icon_bytes',
  input: '../../assets/broadphase.png',
  output: 'icon_bytes.inc',
  command: [embed, '@INPUT@'],
  capture: true,
)

# SDL is not passed on, so the folder above cannot include it.
platform_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'display.c', 'host.c', 'input.c', 'loop.c', 'plot.c', icon_bytes,
    dependencies: views_dep,
  ),
  include_directories: '.',
  dependencies: app_dep,
)

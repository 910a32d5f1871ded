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
    'platform',
    'capture.c', 'display.c', 'events.c', 'loop.c', icon_bytes,
    dependencies: [app_dep, sdl_dep],
  ),
  include_directories: '.',
  dependencies: app_dep,
)

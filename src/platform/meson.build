icon_bytes = custom_target(
  'icon_bytes',
  input: '../../assets/broadphase.png',
  output: 'icon_bytes.inc',
  command: [embed, '@INPUT@'],
  capture: true,
)

desktop_sources = ['desktop/display.c', 'desktop/events.c', 'desktop/loop.c', icon_bytes]
web_sources = ['web/loop.c', 'web/links.c', 'web/mark_file.c', 'web/mirror.c', 'web/worker.c', 'web/write.c']

# SDL is not passed on, so the folder above cannot include it.
platform_dep = declare_dependency(
  link_with: static_library(
    'platform',
    'capture.c',
    is_web ? web_sources : desktop_sources,
    dependencies: [app_dep, sdl_dep],
    override_options: is_web ? ['c_std=gnu11'] : [], # for EM_ASM
  ),
  include_directories: '.',
  dependencies: app_dep,
)

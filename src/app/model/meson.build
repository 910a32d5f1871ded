model_dep = declare_dependency(
  link_with: static_library(
    'model',
    'camera.c',
    'colliding.c',
    'document.c',
    'drawing.c',
    'frame_timer.c',
    'history.c',
    'pane.c',
    'view.c',
    dependencies: [bench_dep, gfx_dep],
  ),
  include_directories: '.',
  dependencies: [bench_dep, gfx_dep],
)

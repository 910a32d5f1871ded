font_bytes = custom_target(
  'font_bytes',
  input: '../../assets/JetBrainsMono-subset.ttf',
  output: 'font_bytes.inc',
  command: [executable('embed', 'embed.c', native: true), '@INPUT@'],
  capture: true,
)

# SDL is not passed on, so the folder above cannot include it.
ui_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'bar_view.c', 'box_view.c', 'canvas.c', 'chart_view.c', 'display.c', 'help_view.c', 'host.c',
    'input.c', 'loop.c', 'mark_view.c', 'overlay.c', 'painter.c', 'picture.c', 'plot.c',
    'structure_view.c', font_bytes,
    dependencies: [lab_dep, sdl_dep, ttf_dep, png_dep],
  ),
  include_directories: '.',
  dependencies: lab_dep,
)

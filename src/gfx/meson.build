font_bytes = custom_target(
  'font_bytes',
  input: '../../assets/JetBrainsMono-subset.ttf',
  output: 'font_bytes.inc',
  command: [embed, '@INPUT@'],
  capture: true,
)

gfx_dep = declare_dependency(
  link_with: static_library(
    'draw',
    'buttons.c', 'canvas.c', 'painter.c', 'png_file.c', 'gif_file.c', font_bytes,
    dependencies: [base_dep, sdl_dep, ttf_dep, png_dep, gif_dep],
  ),
  include_directories: '.',
  dependencies: [base_dep, sdl_dep, ttf_dep, png_dep, gif_dep],
)

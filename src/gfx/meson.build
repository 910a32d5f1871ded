font_files = []
foreach name : ['Inter-Regular.otf', 'Inter-Medium.otf', 'Inter-SemiBold.otf',
                'JetBrainsMono-Regular.ttf']
  font_files += custom_target(input: '../../assets/fonts' / name, output: '@BASENAME@.inc',
                              command: [embed, '@INPUT@'], capture: true)
endforeach

gfx_dep = declare_dependency(
  link_with: static_library(
    'gfx',
    'canvas.c', 'font.c', 'gif_file.c', 'png_file.c', font_files,
    dependencies: [base_dep, sdl_dep, ttf_dep, png_dep, gif_dep],
  ),
  include_directories: '.',
  dependencies: base_dep,
)

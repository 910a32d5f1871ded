ui_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'draw_list.c', 'focus.c', 'focus_keys.c', 'passages.c', 'reading.c', 'reading_order.c',
    'theme.c', 'ui.c', 'widgets.c',
    dependencies: gfx_dep,
  ),
  include_directories: '.',
  dependencies: gfx_dep,
)

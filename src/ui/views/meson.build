views_dep = declare_dependency(
  link_with: static_library(
    'views',
    'bar_view.c', 'box_view.c', 'chart_view.c', 'help_view.c', 'mark_view.c', 'overlay.c',
    'structure_view.c',
    dependencies: [draw_dep, lab_dep],
  ),
  include_directories: '.',
  dependencies: [draw_dep, lab_dep],
)

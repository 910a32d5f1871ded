views_dep = declare_dependency(
  link_with: static_library(
    'views',
    'bars.c', 'box_view.c', 'button_view.c', 'figures_view.c', 'frame_view.c', 'interval_view.c',
    'marks.c', 'name_view.c', 'status_view.c', 'structure_view.c',
    'diagram_view.c', 'source_view.c', 'lesson_view.c',
    'chart_view.c', 'editor_view.c', 'group_prompt_view.c', 'help_view.c', 'inspector_view.c', 'query_view.c',
    'race_view.c', 'replay_view.c', 'tuning_view.c', 'verifier_view.c',
    dependencies: [gfx_dep, app_dep],
  ),
  include_directories: '.',
  dependencies: [gfx_dep, app_dep],
)

measure_dep = declare_dependency(
  link_with: static_library(
    'measure',
    'attempt.c', 'plugin.c', 'shrink.c', 'traps.c',
    'advice.c', 'cell_tree.c', 'comparison.c', 'exercise_engine.c', 'finder.c', 'library_engine.c',
    'method.c', 'reference.c', 'runner.c', 'setting.c', 'trial.c',
    'home.c', 'level.c', 'split.c',
    dependencies: [files_dep, textbook_dep],
  ),
  include_directories: '.',
  dependencies: [files_dep, textbook_dep],
)

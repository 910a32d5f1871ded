measure_dep = declare_dependency(
  link_with: static_library(
    'measure',
    'advice.c', 'centre_grid_engine.c', 'comparison.c', 'finder.c', 'library_engine.c', 'method.c',
    'reference.c', 'setting.c', 'trial.c',
    dependencies: [files_dep, textbook_dep],
  ),
  include_directories: '.',
  dependencies: [files_dep, textbook_dep],
)

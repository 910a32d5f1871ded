measure_dep = declare_dependency(
  link_with: static_library(
    'measure',
    'advice.c', 'comparison.c', 'finder.c', 'settings.c', 'trial.c',
    dependencies: [files_dep, textbook_dep],
  ),
  include_directories: '.',
  dependencies: [files_dep, textbook_dep],
)

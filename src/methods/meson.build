methods_dep = declare_dependency(
  link_with: static_library(
    'methods',
    'box_location.c', 'cell_tree.c', 'exercise_engine.c', 'exercise_runner.c',
    'library_engine.c', 'method.c', 'method_instance.c', 'reference.c', 'setting.c',
    dependencies: [csv_dep, textbook_dep],
  ),
  include_directories: '.',
  dependencies: [csv_dep, textbook_dep],
)

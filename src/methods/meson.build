methods_dep = declare_dependency(
  link_with: static_library(
    'methods',
    'band_list.c', 'box_location.c', 'cell_tree.c', 'error_description.c', 'exercise_runner.c',
    'method.c', 'method_instance.c', 'reference.c', 'replay_log.c', 'setting.c', 'wrong_pair.c',
    is_web ? '../platform/web/exercise/js_plugin.c' : ['plugin_process.c', 'plugin_server.c'],
    dependencies: [csv_dep, textbook_dep],
  ),
  include_directories: '.',
  dependencies: [csv_dep, textbook_dep],
)

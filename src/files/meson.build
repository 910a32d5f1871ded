files_dep = declare_dependency(
  link_with: static_library(
    'files',
    'box_reader.c', 'box_writer.c', 'columns.c', 'comments.c', 'decimal.c', 'doubts.c', 'foreign.c',
    'lines.c', 'pairing.c', 'preamble.c', 'record.c', 'value_set.c',
    dependencies: world_dep,
  ),
  include_directories: '.',
  dependencies: world_dep,
)

csv_dep = declare_dependency(
  link_with: static_library(
    'csv',
    'box_reader.c', 'box_writer.c', 'columns.c', 'decimal.c', 'edges.c', 'group_reader.c',
    'header.c', 'row_checks.c', 'rows.c', 'saved_numbers.c', 'tokenizer.c',
    dependencies: scene_dep,
  ),
  include_directories: '.',
  dependencies: scene_dep,
)

csv_dep = declare_dependency(
  link_with: static_library(
    'csv',
    'box_reader.c', 'box_writer.c', 'column_names.c', 'columns.c', 'decimal.c', 'edges.c',
    'group_reader.c', 'header.c', 'remedies.c', 'row_checks.c', 'row_values.c', 'rows.c',
    'saved_numbers.c', 'summary_rows.c', 'tokenizer.c', 'two_readings.c', 'wrong_file.c',
    dependencies: scene_dep,
  ),
  include_directories: '.',
  dependencies: scene_dep,
)

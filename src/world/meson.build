world_dep = declare_dependency(
  link_with: static_library(
    'world',
    'box_reader.c', 'box_writer.c', 'columns.c', 'decimal.c', 'doubts.c', 'lines.c', 'output.c', 'preamble.c',
    'record.c', 'scenes.c', 'words.c', 'world.c',
    dependencies: [builtin_broadphase_dep, math_dep, posix_dep],
  ),
  include_directories: '.',
  dependencies: [builtin_broadphase_dep, math_dep, posix_dep],
)

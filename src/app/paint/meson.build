paint_dep = declare_dependency(
  link_with: static_library(
    'paint',
    'charts.c',
    'paint_boxes.c',
    'paint_cells.c',
    'paint_intervals.c',
    'source_listing.c',
    'source_parser.c',
    'tree_diagram.c',
    'viewport.c',
    dependencies: [model_dep, ui_dep],
  ),
  include_directories: '.',
  dependencies: [model_dep, ui_dep],
)

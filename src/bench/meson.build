bench_dep = declare_dependency(
  link_with: static_library(
    'bench',
    'advice.c', 'comparison.c', 'split.c', 'still_boxes.c', 'time_samples.c', 'timing.c', 'verify.c',
    dependencies: methods_dep,
  ),
  include_directories: '.',
  dependencies: methods_dep,
)

grader_dep = declare_dependency(
  link_with: static_library(
    'grader',
    'plugin.c', 'shrink.c', 'test_cases.c', 'test_run.c',
    dependencies: bench_dep,
  ),
  include_directories: '.',
  dependencies: bench_dep,
)

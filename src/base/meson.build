base_needs = [math_dep, posix_dep, dependency('iconv'), dependency('threads'),
              compiler.find_library('dl', required: false)]
base_dep = declare_dependency(
  link_with: static_library(
    'base',
    'claims.c', 'ladder.c', 'output.c', 'posix_paths.c', 'posix_plugin.c', 'posix_process.c',
    'words.c',
    dependencies: base_needs,
  ),
  include_directories: '.',
  dependencies: base_needs,
)

embed = executable('embed', 'embed.c', native: true)

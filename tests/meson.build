support_dep = declare_dependency(
  link_with: static_library(
    'support',
    'support/layouts.c', 'support/oracle.c',
    dependencies: [world_dep, dependency('threads')],
    build_by_default: false,
  ),
  include_directories: 'support',
  dependencies: [world_dep, dependency('threads')],
)

if get_option('bench')
  subdir('bench')
endif

cmocka_dep = dependency('cmocka', required: get_option('tests'))
if not cmocka_dep.found()
  subdir_done()
endif

suites = {
  'library': ['contacts', 'errors', 'memory', 'pairs', 'queries', 'search', 'threads'],
}
foreach suite, names : suites
  foreach name : names
    test(
      name,
      executable('test_' + name, suite / 'test_' + name + '.c',
                 dependencies: [support_dep, lab_dep, cmocka_dep], build_by_default: false),
      suite: suite,
      timeout: 600,
    )
  endforeach
endforeach

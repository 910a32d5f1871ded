support_dep = declare_dependency(
  link_with: static_library(
    'support',
    'support/cast_oracle.c', 'support/layouts.c', 'support/mixtures.c', 'support/oracle.c',
    'support/mover_frame.c', 'support/mover_oracle.c', 'support/random_level.c',
    dependencies: [scene_dep, threads_dep],
    build_by_default: false,
  ),
  include_directories: 'support',
  dependencies: [scene_dep, threads_dep],
)

if get_option('bench')
  subdir('bench')
endif
if get_option('fuzz')
  subdir('fuzz')
endif

cmocka_dep = dependency('cmocka', required: tests)
if not cmocka_dep.found()
  subdir_done()
endif

suites = {
  'library': ['bands', 'casts', 'contacts', 'determinism', 'errors', 'impact', 'layers', 'memory',
              'misuse', 'mover', 'mover_games', 'mover_levels',
              'movers', 'crowd_call', 'mover_conflicts', 'mover_properties',
              'pairs', 'queries', 'rollback', 'search', 'threads', 'work', 'world', 'world_copy', 'world_motion'],
  'scene': ['scenes'],
  'csv': ['encodings', 'files', 'groups', 'precision', 'remedies', 'saving', 'two_readings'],
  'methods': ['methods', 'split', 'textbook'],
}
if is_web
  # These check the WebAssembly kernel against the scalar one.
  suites = {'library': ['bands', 'casts', 'pairs', 'queries']}
endif
# These need a POSIX shell, or signals. `./run windows` runs some of them against Wine.
if not is_windows and not is_web
  suites += {'csv': suites['csv'] + ['output']}
  if has_demo
    suites += {
      'app': ['app', 'captions', 'figures', 'coarse_clock', 'drawings', 'editing', 'focus', 'history', 'links', 'random_edits', 'lesson', 'lesson_hints', 'groups_on_show', 'replay', 'screen',
              'labels', 'replay_steps', 'source_listing', 'boxes_by_keys', 'touch', 'walk', 'still_picture', 'reading'],
      'ui': ['widgets'],
    }
  endif
endif
# These need Linux and its tools, such as /dev/full, GNU sed, addr2line and Xvfb.
is_linux = host_machine.system() == 'linux'
if is_linux and has_demo
  suites += {
    'program': ['cause', 'class', 'command_line', 'hands_on', 'harmless', 'lit_lines', 'marking', 'monkey', 'plugin', 'recordings',
                'screenshots', 'tasks', 'window', 'wrong_methods'],
  }
  executable('test_on_windows', 'program/test_on_windows.c', 'program/shell.c',
             dependencies: [support_dep, cmocka_dep], build_by_default: false)
endif

test_env = environment({
  'SOURCE': meson.project_source_root(),
  'FAILURES': meson.project_build_root() / 'screenshot-failures',
  'SANITIZER': get_option('b_sanitize'),
})
test_env.prepend('PATH', meson.project_build_root())

# Each of these compiles and marks dozens of students' files. They are also in the suite `slow`.
slow_names = ['class', 'marking', 'tasks']

# The test of rollback runs the manual's own code.
world_recipe = custom_target(
  input: '../docs/library.md',
  output: 'world_recipe.h',
  command: [find_program('library/extract_recipe.py'), '@INPUT@', 'Rollback and late joiners with a world'],
  capture: true,
)

foreach suite, names : suites
  runs_program = suite == 'program'
  foreach name : names
    test(
      name,
      executable(
        'test_' + name,
        [suite / 'test_' + name + '.c', runs_program ? ['program/answers.c', 'program/shell.c'] : [],
         name == 'rollback' ? world_recipe : []],
        dependencies: [support_dep, has_demo ? app_dep : grader_dep, cmocka_dep, runs_program ? [platform_dep, png_dep, gif_dep] : []],
        # The validators read the library's private structs.
        include_directories: name.startswith('world') ? library_includes : [],
        build_by_default: false,
      ),
      depends: runs_program ? program : [],
      env: test_env,
      suite: name in slow_names ? [suite, 'slow'] : suite,
      timeout: 900,
    )
  endforeach
endforeach

if not is_windows and not is_web
  shell = find_program('sh')
  if has_demo
    test('platformer', shell, args: [files('example/play.sh'), platformer], suite: 'example')
  endif
  if is_linux and has_demo
    test('mutants', find_program('mutation/test_mutants.py'), args: ['--sample', '16'], depends: program,
         env: test_env, suite: ['mutation', 'slow'], timeout: 900)
  endif
  if is_linux
    test('scripts', shell, args: files('packaging/scripts.sh'), suite: 'packaging')
  endif
  if not meson.is_cross_build()
    test('library', shell, args: files('packaging/library.sh'), suite: 'packaging', timeout: 900)
    foreach name : ['subproject', 'cmake', 'single']
      test(name, shell, args: files('packaging' / name + '.sh'), suite: ['packaging', 'embedding'], timeout: 900)
    endforeach
  endif
endif

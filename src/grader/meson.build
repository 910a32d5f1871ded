task_names = ['best_axis', 'bvh', 'centre_grid', 'grid', 'loose_quadtree', 'quadtree', 'sweep']

embedded = {'exercise_header': '../textbook/exercise.h'}
foreach name : task_names
  embedded += {name + '_skeleton': 'tasks' / name + '.c'}
endforeach
grader_sources = []
texts = ''
foreach name, file : embedded
  grader_sources += custom_target(input: file, output: name + '.inc',
                                  command: [embed, '@INPUT@'], capture: true)
  texts += 'static const char @0@[] = {\n#include "@0@.inc"\n0};\n'.format(name)
endforeach
configure_file(input: 'skeletons.h.in', output: 'skeletons.h', configuration: {'TEXTS': texts})

# Without -Bsymbolic, the C library's function would be called in place of a student's of that name.
link_flags = is_windows or host_machine.system() == 'darwin' ? '' : '-Wl,-Bsymbolic'

grader_dep = declare_dependency(
  link_with: static_library(
    'grader',
    'compiler.c', 'diagnosis.c', 'experiments.c', 'marks.c', 'observation.c', 'plugin.c',
    'shrink.c', 'task.c', 'test_cases.c', 'test_run.c', 'watcher.c',
    grader_sources,
    c_args: ['-DPLUGIN_LINK_FLAGS="@0@"'.format(link_flags),
             '-DDEFAULT_COMPILER="@0@"'.format(is_windows ? 'gcc' : 'cc')],
    dependencies: bench_dep,
  ),
  include_directories: '.',
  dependencies: bench_dep,
)

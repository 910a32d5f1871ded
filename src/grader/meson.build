task_names = ['best_axis', 'bvh', 'centre_grid', 'grid', 'loose_quadtree', 'quadtree', 'sweep']

embedded = {'exercise_header': '../textbook/exercise.h'}
embedded += {'step_counter_source': 'linked/step_counter.c'}
foreach name : task_names
  embedded += {name + '_skeleton': 'tasks' / name + '.c'}
  embedded += {name + '_answer': 'answers' / name + '.txt'}
endforeach
foreach name : ['grid', 'quadtree', 'sweep']
  embedded += {name + '_js_skeleton': 'tasks' / name + '.js'}
  embedded += {name + '_js_answer': 'answers' / name + '.js'}
endforeach
grader_sources = []
texts = ''
foreach name, file : embedded
  grader_sources += custom_target(input: file, output: name + '.inc',
                                  command: [embed, '@INPUT@'], capture: true)
  texts += 'static const char @0@[] = {\n#include "@0@.inc"\n0};\n'.format(name)
endforeach
configure_file(input: 'skeletons.h.in', output: 'skeletons.h', configuration: {'TEXTS': texts})

language_sources = ['c_functions.c', 'c_language.c', 'c_outline.c', 'c_with_answer.c',
                    'compiler.c']
if is_web
  language_sources = ['js_language.c', '../platform/web/exercise/js_compiler.c']
endif

grader_dep = declare_dependency(
  link_with: static_library(
    'grader',
    language_sources, 'cause.c', 'node_marker.c', 'read_source.c',
    'border_experiments.c', 'diagnosis.c', 'experiment.c', 'experiments.c',
    'explain_mark.c', 'growth.c',
    'marks.c', 'observation.c', 'pair_experiments.c', 'plugin.c',
    'shrink.c', 'task.c', 'test_cases.c', 'test_run.c',
    is_web ? 'web_watcher.c' : 'watcher.c',
    'bare_js.c', 'bare_skeleton.c', 'batch.c', 'mark_sheet.c', 'submission.c',
    'bvh_regions.c', 'grid_regions.c', 'method_judge.c', 'quadtree_regions.c',
    grader_sources,
    dependencies: bench_dep,
  ),
  include_directories: '.',
  dependencies: bench_dep,
)

if not has_demo
  error('the benchmark needs the demo, and so SDL2, SDL2_ttf, libpng and giflib')
endif
add_languages('cpp', native: false)
executable(
  'bench',
  'awake.c', 'awake_game.c', 'awake_ways.c', 'box2d.cpp', 'box2d_contacts.cpp', 'calls.c', 'casts.c',
  'cgal.cpp', 'chipmunk.c', 'cliffs.c', 'contest.c', 'copies.c', 'demo.c', 'layers.c', 'loose_grid.c',
  'main.c', 'pairs.c', 'queries.c', 'question.c', 'tuned_sweep.c', 'worst_queries.c',
  cpp_args: '-DNDEBUG',
  override_options: 'cpp_std=c++17',
  dependencies: [platform_dep, support_dep, compiler.find_library('chipmunk'),
                 compiler.find_library('box2d')],
)

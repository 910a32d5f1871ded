textbook_sources = []
textbook_objects = []
foreach name : ['brute', 'centre_grid', 'grid', 'quadtree', 'sweep']
  textbook_sources += custom_target(
    name + '_source',
    input: name + '.c',
    output: name + '.inc',
    command: [embed, '@INPUT@'],
    capture: true,
  )
  textbook_objects += static_library(
    'textbook_' + name,
    name + '.c',
    c_args: '-Dfind_pairs=@0@_pairs'.format(name),
  ).extract_all_objects(recursive: false)
endforeach

textbook_dep = declare_dependency(
  link_with: static_library('textbook', 'textbook.c', textbook_sources, objects: textbook_objects),
  include_directories: '.',
)

textbook_names = ['bands', 'brute', 'bvh', 'centre_grid', 'grid', 'quadtree', 'sweep']

# Each file is compiled with its find_pairs renamed, and is embedded as text for the replay.
textbook_sources = []
textbook_objects = []
definitions = ''
foreach name : textbook_names
  textbook_sources += custom_target(input: name + '.c', output: name + '.inc',
                                    command: [embed, '@INPUT@'], capture: true)
  textbook_objects += static_library('textbook_' + name, name + '.c',
                                     c_args: '-Dfind_pairs=@0@_pairs'.format(name))
  definitions += '''
exercise_fn @0@_pairs;
static const unsigned char @0@_source[] = {
#include "@0@.inc"
    0};
static const textbook textbook_@0@ = {@0@_pairs, "@0@.c", (const char *)@0@_source, NULL};
'''.format(name)
endforeach
configure_file(input: 'textbooks.h.in', output: 'textbooks.h',
               configuration: {'TEXTBOOKS': definitions})

textbook_dep = declare_dependency(link_with: textbook_objects, sources: textbook_sources,
                                  include_directories: '.')

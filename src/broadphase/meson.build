public_include = include_directories('include')

library_args = ['-DBP_VERSION="@0@"'.format(meson.project_version())]
if host_machine.system() == 'windows'
  # GCC does not align the Win64 stack for AVX, yet spills to it with aligned moves.
  library_args += compiler.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
  if get_option('default_library') != 'static'
    library_args += '-DBP_EXPORT'
  endif
endif

# The kernels' short loops must be unrolled, even in a game that is otherwise built for debugging.
library_options = meson.is_subproject() ? ['optimization=3', 'c_std=c11'] : []

# CMakeLists.txt and packaging/single.py take every .c file under this folder.
# From the bottom up. Each folder is compiled with the include paths of those before it.
library_folders = [
  ['core', ['buffer.c', 'query_state.c', 'sort.c', 'walk.c', 'worker.c']],
  ['kernels', ['kernel.c', 'kernel_avx2.c', 'kernel_avx512.c', 'kernel_neon.c', 'kernel_scalar.c',
               'kernel_sse2.c', 'kernel_wasm.c']],
  ['queries', ['cast.c', 'collect.c', 'contact_parts.c', 'contact_sort.c', 'contacts.c',
               'group_pairs.c', 'nearest.c', 'pairs.c', 'ray.c', 'region.c',
               'mover/crowd.c', 'mover/crowd_carry.c', 'mover/crowd_hits.c',
               'mover/crowd_ledge.c', 'mover/crowd_member.c', 'mover/crowd_push.c',
               'mover/crowd_search.c', 'mover/crowd_steps.c', 'mover/crowd_sweep.c',
               'mover/mover.c',
               'mover/mover_corner.c', 'mover/mover_ground.c', 'mover/mover_hits.c',
               'mover/mover_push.c', 'mover/mover_slide.c']],
  ['methods', ['brute.c', 'bvh.c', 'grid.c', 'grid_queries.c', 'quadtree.c', 'sweep.c',
               'bands/bands.c', 'bands/bands_cut.c', 'bands/bands_direct.c', 'bands/bands_join.c',
               'bands/bands_order.c', 'bands/bands_plan.c', 'bands/bands_sort.c',
               'bands/bands_tree.c', 'bands/bands_tree_order.c']],
  ['world', ['batch.c', 'batch_queries.c', 'bulk_load.c', 'leaves.c', 'pages.c', 'rtree.c', 'slots.c',
             'step_events.c', 'step_mode.c', 'step_rebuild.c', 'step_search.c', 'step_tree.c',
             'world.c', 'world_copy.c', 'world_pairs.c', 'world_queries.c', 'world_step.c']],
  ['.', ['detector.c', 'grouping.c', 'update.c']],
]
library_includes = [public_include]
library_objects = []
foreach folder : library_folders
  library_includes += include_directories(folder[0])
  folder_sources = []
  foreach name : folder[1]
    folder_sources += folder[0] / name
  endforeach
  library_objects += static_library(
    'part_' + folder[0].underscorify(),
    folder_sources,
    c_args: library_args,
    include_directories: library_includes,
    implicit_include_directories: false,
    gnu_symbol_visibility: 'hidden',
    pic: true,
    override_options: library_options,
    build_by_default: false,
  ).extract_all_objects(recursive: false)
endforeach

libbroadphase = library(
  'broadphase',
  objects: library_objects,
  version: meson.project_version(),
  soversion: '1',
  install: true,
)
install_headers('include/broadphase.h')
import('pkgconfig').generate(
  libbroadphase,
  description: 'Exact 2D broad-phase collision detection',
)

# For CMake's find_package.
linked_file = import('fs').name(libbroadphase.full_path())
if linked_file.endswith('.dll')
  # A program links to the DLL's import library.
  linked_file = compiler.get_argument_syntax() == 'msvc' ? 'broadphase.lib' : 'libbroadphase.dll.a'
endif
cmake_facts = {
  'LINKED_FILE': linked_file,
  'VERSION': meson.project_version(),
  'LIBDIR': get_option('prefix') / get_option('libdir'),
  'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
}
foreach name : ['broadphase-config.cmake', 'broadphase-config-version.cmake']
  configure_file(input: 'packaging' / name + '.in', output: name, configuration: cmake_facts,
                 install_dir: get_option('libdir') / 'cmake/broadphase')
endforeach

broadphase_dep = declare_dependency(link_with: libbroadphase, include_directories: public_include)
meson.override_dependency('broadphase', broadphase_dep)

# The program and the tests link the same objects statically, so they run from anywhere.
builtin_broadphase_dep = declare_dependency(
  link_with: static_library('broadphase_builtin', objects: library_objects, build_by_default: false),
  include_directories: public_include,
)

library_sources = files(
  'bands.c', 'bands_cut.c', 'bands_plan.c', 'bands_sort.c', 'brute.c', 'buffer.c', 'bvh.c',
  'collect.c', 'contacts.c', 'detector.c', 'grid.c', 'kernel.c', 'kernel_avx2.c', 'kernel_neon.c',
  'kernel_scalar.c', 'kernel_sse2.c', 'nearest.c', 'pairs.c', 'quadtree.c', 'ray.c', 'region.c',
  'sort.c', 'sweep.c', 'update.c', 'worker.c',
)
public_include = include_directories('include')

library_args = ['-DBP_VERSION="@0@"'.format(meson.project_version())]
if host_machine.system() == 'windows'
  # GCC does not align the Win64 stack for AVX, yet spills to it with aligned moves.
  library_args += compiler.get_supported_arguments('-Wa,-muse-unaligned-vector-move')
  if get_option('default_library') != 'static'
    library_args += '-DBP_EXPORT'
  endif
endif

libbroadphase = library(
  'broadphase',
  library_sources,
  c_args: library_args,
  include_directories: public_include,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  soversion: '1',
  # The kernels' short loops must be unrolled, even in a game that is otherwise built for debugging.
  override_options: meson.is_subproject() ? ['optimization=3', 'c_std=c11'] : [],
  install: true,
)
install_headers('include/broadphase.h')
import('pkgconfig').generate(
  libbroadphase,
  description: 'Exact 2D broad-phase collision detection',
)

broadphase_dep = declare_dependency(link_with: libbroadphase, include_directories: public_include)
meson.override_dependency('broadphase', broadphase_dep)

# The program and the tests link the same objects statically, so they run from anywhere.
builtin_broadphase_dep = declare_dependency(
  link_with: static_library(
    'broadphase_builtin',
    objects: libbroadphase.extract_all_objects(recursive: false),
    build_by_default: false,
  ),
  include_directories: public_include,
)

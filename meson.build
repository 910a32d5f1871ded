project(
  'broadphase',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
# A fused multiply-add rounds differently, and the same seed must give the same frames everywhere.
add_project_arguments(compiler.get_supported_arguments('-ffp-contract=off'), language: 'c')

subdir('src/broadphase')

sdl_deps = []
foreach name : ['sdl2', 'SDL2_ttf', 'libpng']
  sdl_deps += dependency(name, required: get_option('demo').disable_auto_if(meson.is_subproject()),
                         include_type: 'system')
endforeach
has_demo = sdl_deps[0].found() and sdl_deps[1].found() and sdl_deps[2].found()
math_dep = compiler.find_library('m', required: false)
# The library is plain C11; the program and the tests also use POSIX.
posix_dep = declare_dependency(compile_args: '-D_XOPEN_SOURCE=700')

subdir('src/world')
subdir('src/lab')
if has_demo
  subdir('src/ui')
  subdir('src/cli')
  program = executable('broadphase', cli_sources, dependencies: ui_dep, install: true)
endif
if not meson.is_subproject()
  subdir('tests')
endif

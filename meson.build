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

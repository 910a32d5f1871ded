project(
  'broadphase',
  'c',
  version: '1.3.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'],
)

compiler = meson.get_compiler('c')
# A fused multiply-add rounds differently, and the same seed must give the same frames everywhere.
add_project_arguments(compiler.get_supported_arguments('-ffp-contract=off'), language: 'c')
if get_option('asserts')
  add_project_arguments('-DBP_ENABLE_ASSERTS', language: 'c')
endif
if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

subdir('src/broadphase')

# A game that embeds the library wants nothing else.
demo = get_option('demo').disable_auto_if(meson.is_subproject())
tests = get_option('tests').disable_auto_if(meson.is_subproject())
if demo.disabled() and tests.disabled() and not get_option('fuzz')
  subdir_done()
endif

sdl_dep = dependency('sdl2', version: '>= 2.0.18', required: demo, include_type: 'system')
ttf_dep = dependency('SDL2_ttf', version: '>= 2.0.18', required: demo, include_type: 'system')
png_dep = dependency('libpng', required: demo, include_type: 'system')
gif_dep = compiler.find_library('gif', has_headers: 'gif_lib.h', required: demo)
zlib_dep = compiler.find_library('z', has_headers: 'zlib.h', required: demo)
has_demo = sdl_dep.found() and ttf_dep.found() and png_dep.found() and gif_dep.found() and zlib_dep.found()
math_dep = compiler.find_library('m', required: false)

# The library is plain C11; the program and the tests also use POSIX, or what MinGW has of it.
is_windows = host_machine.system() == 'windows'
is_web = host_machine.system() == 'emscripten'
threads_dep = is_web ? [] : dependency('threads')
system_args = ['-D_XOPEN_SOURCE=700', '-DPRINTF_STYLE=' + (is_windows ? '__MINGW_PRINTF_FORMAT' : 'printf')]
if host_machine.system() == 'darwin'
  # Otherwise _XOPEN_SOURCE hides mkdtemp, and most of struct rusage.
  system_args += '-D_DARWIN_C_SOURCE'
endif
system_dep = declare_dependency(compile_args: system_args)

# From the bottom up. A folder's dependency carries the include paths of those below it alone.
subdir('src/base')
subdir('src/scene')
subdir('src/csv')
subdir('src/textbook')
subdir('src/methods')
subdir('src/bench')
subdir('src/grader')
if has_demo
  subdir('src/gfx')
  subdir('src/ui')
  subdir('src/app')
  subdir('src/platform')
  subdir('src/cli')
  program_args = []
  if is_windows
    cli_sources += import('windows').compile_resources(
      'assets/broadphase.rc', depend_files: ['assets/broadphase.ico', 'assets/broadphase.manifest'],
      include_directories: include_directories('assets'))
    # It keeps its console, which SDL's flags would take, and has the same stack as elsewhere.
    program_args = ['-mconsole', '-Wl,--stack,8388608']
  elif is_web
    # src/platform/web/build.sh puts this script into the page. Emscripten's assertions would make
    # each `check` of a student's JavaScript several times slower.
    program_args = ['-sENVIRONMENT=web', '-sDYNAMIC_EXECUTION=0', '-sFORCE_FILESYSTEM', '-sASSERTIONS=0',
                    '-sEXPORTED_RUNTIME_METHODS=ccall,callMain', '-sEXPORTED_FUNCTIONS=_main,_malloc,_free,_web_mark_file,_web_reading']
  endif
  program = executable('broadphase', cli_sources, dependencies: platform_dep, link_args: program_args,
                       install: true)

  datadir = get_option('datadir')
  install_headers('src/textbook/exercise.h', subdir: 'broadphase')
  install_man('docs/broadphase.1')
  install_data('assets/broadphase.desktop', install_dir: datadir / 'applications')
  install_data('assets/broadphase.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('LICENSE', 'assets/OFL.txt', install_dir: datadir / 'doc/broadphase')
endif
if has_demo and not is_web
  subdir('src/example')
endif
subdir('tests')

summary({'program': has_demo, 'tests': cmocka_dep.found()}, bool_yn: true)

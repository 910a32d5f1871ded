base_needs = [math_dep, system_dep, threads_dep]
base_sources = ['clock.c', 'disk_file.c', 'output.c', 'radix_sort.c', 'text.c', 'thread_pool.c']
if is_windows
  base_sources += ['windows_child.c', 'windows_files.c', 'windows_iconv.c',
                   'windows_plugin.c', 'windows_process.c']
  base_needs += declare_dependency(include_directories: 'windows')
elif is_web
  base_sources += ['posix_files.c', 'web_process.c']
else
  base_sources += ['posix_child.c', 'posix_files.c', 'posix_plugin.c', 'posix_process.c']
  base_needs += [dependency('iconv'), compiler.find_library('dl', required: false)]
endif
base_dep = declare_dependency(
  link_with: static_library('base', base_sources, dependencies: base_needs),
  include_directories: '.',
  dependencies: base_needs,
)

embed = executable('embed', 'embed.c', native: true)

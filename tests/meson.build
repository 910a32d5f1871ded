layouts_dep = declare_dependency(
  link_with: static_library('layouts', 'support/layouts.c', dependencies: world_dep,
                            build_by_default: false),
  include_directories: 'support',
  dependencies: world_dep,
)
if get_option('bench')
  subdir('bench')
endif

platformer = executable('platformer', 'platformer.c', dependencies: [builtin_broadphase_dep, sdl_dep],
                        build_by_default: false)

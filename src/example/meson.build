platformer = executable('platformer', 'bullets.c', 'draw.c', 'level.c', 'movers.c', 'platformer.c',
                        dependencies: [builtin_broadphase_dep, sdl_dep], build_by_default: false)

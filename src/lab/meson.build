lab_dep = declare_dependency(
  link_with: static_library(
    'lab',
    'advice.c', 'camera.c', 'centre_grid.c', 'commands.c', 'comparison.c', 'detection.c', 'finder.c',
    'inspector.c', 'lab.c', 'meter.c', 'race.c', 'replay.c', 'scaling.c', 'script.c', 'settings.c',
    'trial.c', 'verifier.c',
    dependencies: world_dep,
  ),
  include_directories: '.',
  dependencies: world_dep,
)

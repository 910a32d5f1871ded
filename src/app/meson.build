app_dep = declare_dependency(
  link_with: static_library(
    'lab',
    'camera.c', 'colliding.c', 'commands.c', 'detection.c', 'history.c', 'lab.c', 'meter.c', 'pages.c', 'pane.c',
    'script.c', 'stage.c', 'replay_log.c', 'verdict.c',
    'tools/chart.c', 'tools/editor.c', 'tools/group_prompt.c', 'tools/help.c', 'tools/inspector.c', 'tools/lesson.c',
    'tools/query.c', 'tools/race.c', 'tools/replay.c', 'tools/tuning.c', 'tools/verifier.c',
    include_directories: ['.', 'tools'],
    dependencies: grader_dep,
  ),
  include_directories: ['.', 'tools'],
  dependencies: grader_dep,
)

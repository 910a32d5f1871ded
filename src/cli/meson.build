cli_sources = files(
  'check.c', 'compare.c', 'demo.c', 'exercise.c', 'help.c', 'main.c', 'mark.c',
  'option_rules.c', 'option_table.c', 'options.c', 'pairs.c', 'source.c',
)

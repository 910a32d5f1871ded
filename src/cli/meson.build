cli_sources = files(
  'compare.c', 'demo.c', 'main.c', 'option_table.c', 'options.c', 'pairs.c', 'source.c',
)

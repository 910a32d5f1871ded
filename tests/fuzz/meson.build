foreach name : ['library', 'reader', 'script', 'world']
  executable('fuzz_' + name, 'fuzz_' + name + '.c', dependencies: [support_dep, app_dep],
             link_args: '-fsanitize=fuzzer')
endforeach

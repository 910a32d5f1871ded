foreach name : ['library', 'reader', 'script']
  executable('fuzz_' + name, 'fuzz_' + name + '.c', dependencies: [support_dep, app_dep],
             link_args: '-fsanitize=fuzzer')
endforeach

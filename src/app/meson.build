# From the bottom up. Each folder can include the headers of those before it alone.
subdir('model')
subdir('paint')
subdir('shell')
subdir('tools')

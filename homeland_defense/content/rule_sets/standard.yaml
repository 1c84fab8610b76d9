# The rules of every level that names no others.
based_on: first
whole_waves: true

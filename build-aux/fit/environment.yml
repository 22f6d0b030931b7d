# What build-aux/fit/fit.py needs. Debian's NumPy comes with a BLAS that is too slow for it.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy
  - scipy
  - pandas
  - matplotlib-base

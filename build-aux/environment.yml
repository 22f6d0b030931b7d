# What build-aux/dev installs where the system's libraries are too old.
channels:
  - conda-forge
dependencies:
  - gtk4=4.22
  - libadwaita=1.9
  - glib>=2.80
  - json-glib=1.10
  - libsoup=3.6
  - sqlite=3
  - libarchive=3
  - expat
  - uchardet
  - meson=1
  - c-compiler
  - pkg-config
  - gettext
  - adwaita-icon-theme
  # Named by the .pc files of the above, but not installed with them.
  - zlib

# What building playfarm needs, for a machine on which you are not root. See docs/install.md.
name: playfarm
channels:
  - conda-forge
dependencies:
  - c-compiler
  - make
  - pkg-config
  - cairo
  - expat
  - font-ttf-dejavu-sans-mono
  - freetype
  - glib
  - hdf5
  - jansson
  - libarchive
  - libdeflate
  - libmicrohttpd
  - libpng
  - libsqlite
  - libxml2-devel
  - protobuf-c
  - xorg-xorgproto
  - yaml
  - zeromq
  - zlib
  - xxhash
  - zstd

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
  - h5netcdf
  - h5py
  - hdf5
  - jansson
  - libarchive
  - libdeflate
  - libmicrohttpd
  - libpng
  - libsqlite
  - libxml2-devel
  - protobuf-c
  - python
  - xarray
  - xorg-xorgproto
  - yaml
  - zeromq
  - zlib
  - xxhash
  - zstd

<?xml version="1.0" encoding="UTF-8"?>
<report title="Molecular dynamics: gcc, clang and fast math" baseline="gcc">
  <paragraph>
    A small OpenMP program, md.c, recorded five times for each build with profsheet record.
    Its force loop is unevenly split, and its sorting is serial.
  </paragraph>

  <run name="gcc" repeats="gcc/*.psheet">
    <meta name="flags" value="-O2 -g -fopenmp"/>
  </run>
  <run name="clang" repeats="clang/*.psheet">
    <meta name="flags" value="-O2 -g -fopenmp"/>
  </run>
  <run name="gcc-fast" repeats="gcc-fast/*.psheet">
    <meta name="flags" value="-O3 -ffast-math -g -fopenmp"/>
  </run>
</report>

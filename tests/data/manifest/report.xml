<?xml version="1.0" encoding="UTF-8"?>
<report title="Solver: gcc &amp; clang" baseline="old" top="10" scaling="strong">
  <run name="new" path="../csv/runs.csv" select="clang" wall="1250.5" threads="4"/>
  <run name="old" path="../csv/runs.csv" select="gcc" wall="12.5" threads="4">
    <meta name="flags" value="-O3 -march=native"/>
  </run>
  <region name="numerics"><function glob="Grid*"/><source file="solver.c" lines="5-20"/></region>
  <category name="C library"><module glob="libc*"/></category>
  <same name="copying"><function glob="mem*"/></same>
  <limit function="solve" run="new" rise="5%" most="2 min"/>
  <flops event="fp_arith" weight="2"/>
  <symbols path="debug"/>
  <figure name="top" chart="functions" top="2" width="3.33in" print="yes">
    <run name="old" label="Before"/>
    <run name="new" label="After"/>
  </figure>
  <paragraph>
    Both builds ran
    on one node.
  </paragraph>
</report>

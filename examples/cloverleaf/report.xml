<?xml version="1.0" encoding="UTF-8"?>
<report title="CloverLeaf: two builds on 192 threads">
  <paragraph>
    The hydrodynamics proxy CloverLeaf, with GFLOP/s for each kernel.
    The figures are those of a public MAQAO ONE View report (maqao.org), rewritten as tidy CSV.
  </paragraph>

  <run path="profile.csv"/>
</report>

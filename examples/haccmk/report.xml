<?xml version="1.0" encoding="UTF-8"?>
<report title="HACCmk: the original build against two others">
  <paragraph>
    The short-range force kernel of the cosmology code HACC, on 64 threads.
    The figures are those of a public MAQAO ONE View report (maqao.org), rewritten as tidy CSV.
  </paragraph>

  <run path="profile.csv"/>
</report>

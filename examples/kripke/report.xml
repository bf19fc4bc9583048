<?xml version="1.0" encoding="UTF-8"?>
<report title="Kripke: four builds on 64 threads">
  <paragraph>
    The transport proxy Kripke, whose five RAJA kernels all begin at Collapse.hpp:129.
    The figures are those of a public MAQAO ONE View report (maqao.org), rewritten as tidy CSV.
  </paragraph>

  <run path="profile.csv"/>
</report>

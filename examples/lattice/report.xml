<?xml version="1.0" encoding="UTF-8"?>
<report title="Lattice simulation: from -O1 to -Ofast">
  <paragraph>
    A lattice simulation on one thread, built by nvhpc at four optimisation levels.
    The figures are those of a public MAQAO ONE View report (maqao.org), rewritten as tidy CSV.
    It gives source positions but no function names, so the names here are placeholders.
  </paragraph>

  <run name="O1" path="profile.csv" select="nvhpc_o1">
    <meta name="compiler" value="nvhpc"/>
    <meta name="flags" value="-O1"/>
  </run>
  <run name="O2" path="profile.csv" select="nvhpc_o2">
    <meta name="compiler" value="nvhpc"/>
    <meta name="flags" value="-O2"/>
  </run>
  <run name="O3" path="profile.csv" select="nvhpc_o3">
    <meta name="compiler" value="nvhpc"/>
    <meta name="flags" value="-O3"/>
  </run>
  <run name="Ofast" path="profile.csv" select="nvhpc_ofast">
    <meta name="compiler" value="nvhpc"/>
    <meta name="flags" value="-Ofast"/>
  </run>
</report>

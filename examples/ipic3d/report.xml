<?xml version="1.0" encoding="UTF-8"?>
<report title="iPIC3D: three compilers, with and without vectors">
  <paragraph>
    The particle-in-cell code iPIC3D on 144 MPI ranks, in eleven builds.
    The figures are those of a public MAQAO ONE View report (maqao.org), rewritten as tidy CSV.
  </paragraph>

  <run name="nvhpc sve2 fast" path="profile.csv" select="nvhpc_25.1_sve2_128_fast" ranks="144">
    <meta name="compiler" value="nvhpc 25.1"/>
  </run>
  <run name="nvhpc sve2" path="profile.csv" select="nvhpc_25.1_sve2_128" ranks="144">
    <meta name="compiler" value="nvhpc 25.1"/>
  </run>
  <run name="nvhpc novect" path="profile.csv" select="nvhpc_25.1_novect" ranks="144">
    <meta name="compiler" value="nvhpc 25.1"/>
  </run>
  <run name="llvm sve2 fast" path="profile.csv" select="llvm_20.1.1_sve2_128_fast" ranks="144">
    <meta name="compiler" value="llvm 20.1.1"/>
  </run>
  <run name="llvm sve2" path="profile.csv" select="llvm_20.1.1_sve2_128" ranks="144">
    <meta name="compiler" value="llvm 20.1.1"/>
  </run>
  <run name="llvm neon" path="profile.csv" select="llvm_20.1.1_neon" ranks="144">
    <meta name="compiler" value="llvm 20.1.1"/>
  </run>
  <run name="llvm novect" path="profile.csv" select="llvm_20.1.1_novect" ranks="144">
    <meta name="compiler" value="llvm 20.1.1"/>
  </run>
  <run name="gcc sve2 fast" path="profile.csv" select="gcc_14.2.0_sve2_128_fast" ranks="144">
    <meta name="compiler" value="gcc 14.2.0"/>
  </run>
  <run name="gcc sve2" path="profile.csv" select="gcc_14.2.0_sve2_128" ranks="144">
    <meta name="compiler" value="gcc 14.2.0"/>
  </run>
  <run name="gcc neon" path="profile.csv" select="gcc_14.2.0_neon" ranks="144">
    <meta name="compiler" value="gcc 14.2.0"/>
  </run>
  <run name="gcc novect" path="profile.csv" select="gcc_14.2.0_novect" ranks="144">
    <meta name="compiler" value="gcc 14.2.0"/>
  </run>
</report>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Colours, fonts and page size. Another template's theme.xml need only hold what differs from this one. -->
<theme>
  <page size="a4" orientation="portrait" margin="17mm" font-size="9.5pt"/>

  <font role="text" file="SourceSans3-Regular.ttf" web="SourceSans3-Regular.woff2"/>
  <font role="strong" file="SourceSans3-Semibold.ttf" web="SourceSans3-Semibold.woff2"/>
  <font role="code" file="SourceCodePro-Regular.ttf" web="SourceCodePro-Regular.woff2"/>

  <colour name="text" light="#1c2330" dark="#e6e9ef"/>
  <colour name="muted" light="#5b6575" dark="#a3adbd"/>
  <colour name="rule" light="#e8ebef" dark="#2b323d"/>
  <colour name="paper" light="#ffffff" dark="#14181f"/>
  <colour name="faster" light="#0f7b6c" dark="#3fbfa9"/>
  <colour name="slower" light="#c24b1a" dark="#f08a5d"/>

  <!-- Categories. Further colours in a list are shades for the category's top functions or modules. -->
  <colour name="application" light="#2f6db3 #7fb2e5 #c5dcf2 #1b4273 #5490d0 #a3c7ec"
                             dark="#6aa5e8 #3a6cab #2b4669 #b4d3f5 #4f88cb #325888"/>
  <colour name="mpi" light="#e69f00" dark="#e0a422"/>
  <colour name="openmp" light="#cc79a7" dark="#d68cb5"/>
  <colour name="math" light="#7759b3" dark="#a48cdb"/>
  <colour name="memory" light="#3aa087" dark="#45ad93"/>
  <colour name="io" light="#a6b83c" dark="#aebf52"/>
  <colour name="library" light="#96674a" dark="#b98d70"/>
  <colour name="kernel" light="#566072" dark="#8d98ab"/>
  <colour name="other" light="#b9bec7" dark="#565e6c"/>

  <!-- Runs, in order. They are unlike the categories, and neighbours differ in lightness as well as in hue. -->
  <colour name="series"
          light="#463a96 #cf5770 #2199ad #d9c464 #7d1f4e #9fd6ee #1f6e3a #ee8a3c #b98ad0 #8a8f2a #454b57"
          dark="#8f84e6 #e8879a #3fb6c9 #e3d283 #b04a7c #b5e1f4 #43945c #f09a56 #d3b0e4 #9da23b #8b93a3"/>
</theme>

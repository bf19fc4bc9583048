<?xml version="1.0" encoding="UTF-8"?>
<!-- An appendix to a paper: black text and a journal's margins. The rest is the default template's. -->
<theme>
  <page margin="1in" font-size="9pt"/>
  <colour name="text" light="#000000"/>
  <colour name="muted" light="#4d4d4d"/>
</theme>

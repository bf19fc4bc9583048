<?xml version="1.0" encoding="UTF-8"?>
<!-- Narrow margins and smaller type, to fit one page. The rest is the default template's. -->
<theme>
  <page margin="14mm" font-size="9pt"/>
</theme>

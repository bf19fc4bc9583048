<?xml version="1.0" encoding="UTF-8"?>
<!-- One page: the answer, and the evidence for it. -->
<layout title="${title}" subtitle="${overview}">
  <section id="summary" title="Summary" show-title="no">
    <findings/>
    <chart name="runs" runs="12" caption="no"/>
    <text style="note" if="many-runs">12 of the ${runs} runs: the baseline, the fastest, the slowest, and the first of the others.</text>
    <paragraphs/>
  </section>

  <section id="changes" title="What changed" unless="scaling">
    <chart name="changes" runs="1" top="5"/>
    <inlining/>
  </section>

  <section id="scaling" title="Scaling">
    <chart name="scaling"/>
  </section>

  <section id="functions" title="Functions" unless="baseline">
    <table by="function" top="12"/>
  </section>

  <section id="notices" title="Notes" show-title="no">
    <notices top="2"/>
  </section>
</layout>

<?xml version="1.0" encoding="UTF-8"?>
<!-- The full report. docs/templates.md describes every element and value. What has no data is left out. -->
<layout title="${title}" subtitle="${overview}">
  <section id="summary" title="Summary" show-title="no">
    <findings/>
    <chart name="runs"/>
    <paragraphs/>
  </section>

  <section id="scaling" title="Scaling">
    <chart name="scaling"/>
    <scaling/>
  </section>

  <section id="changes" title="What changed">
    <chart name="changes"/>
    <inlining/>
  </section>

  <section id="functions" title="Functions">
    <chart name="functions" caption="no"/>
    <table by="function" top="15"/>
  </section>

  <section id="calls" title="Calls">
    <chart name="flame" runs="4"/>
  </section>

  <section id="regions" title="Regions">
    <text>A region is a place in the source, with all the functions that begin there, whatever a compiler calls them.</text>
    <chart name="regions" caption="no"/>
    <table by="region" top="12"/>
  </section>

  <section id="modules" title="Modules">
    <chart name="modules" caption="no"/>
    <table by="module" top="10"/>
    <heading>By kind of code</heading>
    <chart name="categories" caption="no" if="baseline"/>
    <table by="category"/>
  </section>

  <section id="threads" title="Threads" if="threads">
    <chart name="threads" runs="12"/>
    <table by="run" if="load-balance"
           columns="mpi_wait openmp_wait load_balance communication_efficiency parallel_efficiency balanced_speedup">
      Waiting, and how evenly the work is spread; 1 is ideal. The <a href="#notices">notes</a> explain each column.
    </table>
    <heading>Serial phases</heading>
    <serial-phases/>
  </section>

  <section id="runs" title="Runs">
    <runs columns="time elapsed delta speedup verdict gflops samples"/>
  </section>

  <section id="figures" title="More figures for each function" medium="paper" unless="many-runs">
    <table by="function" top="10" again="no" caption="no"
           print="time coverage inclusive max threads imbalance dev_coverage dev_time gflops"/>
  </section>

  <section id="notices" title="Notes">
    <heading>About this data</heading>
    <notices/>
    <heading>What the columns mean</heading>
    <glossary medium="screen"/>
    <glossary medium="paper"/>
  </section>

  <section id="names" title="Full names" medium="paper">
    <names caption="no"/>
  </section>
</layout>

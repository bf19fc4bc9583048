<?xml version="1.0" encoding="UTF-8"?>
<!-- The full report. docs/templates.md describes every element and value. What has no data is left out. -->
<layout title="${title}" subtitle="${overview}">
  <section id="summary" title="Summary" show-title="no">
    <findings/>
    <paragraphs/>
    <chart name="runs"/>
  </section>

  <section id="changes" title="What changed">
    <chart name="changes"/>
  </section>

  <section id="scaling" title="Scaling">
    <chart name="scaling"/>
    <scaling/>
  </section>

  <section id="functions" title="Functions">
    <chart name="functions"/>
    <table by="function" top="20"/>
  </section>

  <section id="calls" title="Calls">
    <chart name="flame" runs="4"/>
  </section>

  <section id="regions" title="Regions">
    <text>A region is a place in the source, with all the functions that begin there, whatever a compiler calls them.</text>
    <chart name="regions"/>
    <table by="region" top="12"/>
  </section>

  <section id="modules" title="Modules">
    <chart name="modules"/>
    <table by="module" top="10"/>
    <heading>By kind of code</heading>
    <chart name="categories"/>
    <table by="category"/>
  </section>

  <section id="threads" title="Threads" if="threads">
    <chart name="threads" runs="12"/>
    <table by="run" columns="mpi_wait openmp_wait load_balance communication_efficiency parallel_efficiency balanced_speedup">
      Waiting, and how evenly the work is spread. The notes below say what each column means.
    </table>
    <heading>Serial phases</heading>
    <serial-phases/>
  </section>

  <section id="runs" title="Runs">
    <table by="run" columns="elapsed time delta speedup verdict cost gflops ranks threads repeats samples" caption="no"/>
    <runs/>
  </section>

  <section id="figures" title="More figures for each function" medium="paper" if="baseline">
    <table by="function" top="20" print="coverage inclusive wall max threads imbalance dev_coverage dev_time gflops" caption="no"/>
  </section>

  <section id="notices" title="Notes">
    <heading>About this data</heading>
    <notices/>
    <heading>What the columns mean</heading>
    <glossary/>
  </section>

  <section id="names" title="Full names" medium="paper">
    <names caption="no"/>
  </section>
</layout>

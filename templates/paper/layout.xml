<?xml version="1.0" encoding="UTF-8"?>
<!-- A compact appendix to a paper: numbered figures and tables, and how the data was measured. -->
<layout title="${title}" numbered="yes">
  <section id="summary" title="Results">
    <findings style="plain"/>
    <paragraphs/>
    <chart name="runs"/>
  </section>

  <section id="scaling" title="Scaling">
    <chart name="scaling"/>
    <scaling/>
  </section>

  <section id="changes" title="Sources of the difference">
    <chart name="changes" runs="1" top="6"/>
    <inlining/>
  </section>

  <section id="functions" title="Functions">
    <table by="function" top="10"/>
  </section>

  <section id="modules" title="Kinds of code">
    <table by="category"/>
  </section>

  <section id="threads" title="Parallel efficiency" if="load-balance">
    <table by="run" columns="mpi_wait openmp_wait load_balance communication_efficiency parallel_efficiency">
      Waiting as a share of all cost. Load balance is the mean over the largest useful time of a thread,
      communication efficiency is that largest time over the run’s, and parallel efficiency is their product.
    </table>
  </section>

  <section id="runs" title="How the data was measured">
    <method/>
    <runs/>
  </section>

  <section id="notices" title="Limits of the data">
    <notices/>
  </section>

  <section id="names" title="Full names" medium="paper">
    <names/>
  </section>
</layout>

_report = {
  metrics = {
    compilation_flags = "binary: GNU 9.3.0 -g -O3 \n",
    nb_threads = 1,
  },
  help = {
    __name = "Help text",
  }
}

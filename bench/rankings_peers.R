# Usage: Rscript rankings_peers.R TABLE COLUMNS
#
# As rankings_peers.py, with cor.fk() of the package pcaPP.

library(pcaPP)
arguments <- commandArgs(trailingOnly = TRUE)
values <- readBin(arguments[1], "double", file.size(arguments[1]) / 8)
table <- matrix(values, ncol = as.integer(arguments[2]))
seconds <- system.time(taus <- cor.fk(table))[["elapsed"]]
cat(sprintf("%f %.17g\n", seconds, mean(taus)))

# The median milliseconds that a warm R takes to fit the study's models to the items in a CSV file.
source("tests/reference/models.R")
items <- read.csv(commandArgs(trailingOnly = TRUE)[1])
seconds <- replicate(14, system.time(fit_models(items))[["elapsed"]])
cat(1000 * median(tail(seconds, 11)))

# The median milliseconds that a warm R takes for ten lmerTest fits of the main effect to the items in a CSV file.
source("tests/reference/models.R")
long <- long_form(read.csv(commandArgs(trailingOnly = TRUE)[1]))
fit <- function() suppressMessages(lmer(cosine ~ group + (1 | item), long))
seconds <- replicate(8, system.time(replicate(10, fit()))[["elapsed"]])
cat(1000 * median(tail(seconds, 7)))

# Writes tests/fixtures/mixed-models.json. Run it from the project's root with Rscript.
source("tests/reference/models.R")
set.seed(2022)

# A negative `shared` makes an item's two values anticorrelated, so the item variance is zero.
invent <- function(name, counts, shared) {
  label <- rep(c(0, 1, NA), counts)
  n <- length(label)
  item <- rnorm(n, sd = 0.05)
  items <- data.frame(
    first = round(0.2 + item + rnorm(n, sd = 0.02) - 0.03 * (label %in% 1), 5),
    second = round(0.22 + shared * item + rnorm(n, sd = 0.02), 5),
    label = label
  )
  quartiles <- unname(quantile(items$first))
  c(list(name = name, items = items, quartiles = quartiles), fit_models(items))
}

cases <- list(
  invent("equal label counts", c(12, 12, 0), 1),
  invent("unequal label counts, some unlabelled", c(23, 5, 9), 1),
  invent("one word with the second label", c(7, 1, 0), 1),
  invent("the fewest words", c(2, 1, 0), 1),
  invent("little item variance", c(15, 9, 0), 0.15),
  invent("zero item variance", c(10, 10, 0), -0.8),
  invent("zero item variance, unequal label counts", c(4, 17, 6), -0.8)
)
lines <- sapply(cases, toJSON, digits = 12, auto_unbox = TRUE, na = "null")
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/fixtures/mixed-models.json")

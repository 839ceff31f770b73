# Writes tests/fixtures/wilcoxon.json. Run it from the project's root with Rscript.
library(jsonlite)
set.seed(2014)

case <- function(name, a, b = NULL) {
  test <- suppressWarnings(wilcox.test(a, b, conf.int = TRUE, tol.root = 1e-10))
  walsh <- outer(a[a != 0], a[a != 0], "+") / 2
  shift <- if (is.null(b)) median(walsh[!lower.tri(walsh)]) else median(outer(a, b, "-"))
  list(name = name, a = a, b = b, statistic = unname(test$statistic), p = test$p.value,
       shift = shift, ci = as.vector(test$conf.int))
}
draw <- function(n, mean, places = 6) round(rnorm(n, mean), places)

cases <- list(
  case("exact", draw(8, 1), draw(11, 0)),
  case("exact, the largest", draw(49, 0), draw(49, 0.3)),
  case("large", draw(60, 0.5), draw(35, 0)),
  case("ties", draw(20, 0.8, 1), draw(24, 0, 1)),
  case("many zeros", pmax(draw(70, 0.7, 3), 0), pmax(draw(80, -0.7, 3), 0)),
  case("paired, exact", draw(14, 0.6)),
  case("paired, large", draw(90, -0.2)),
  case("paired, ties and zeros", c(0, 0, draw(30, 0.5, 1)))
)
lines <- sapply(cases, toJSON, digits = 12, auto_unbox = TRUE, null = "null")
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/fixtures/wilcoxon.json")

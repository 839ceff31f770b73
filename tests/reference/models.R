# The study's models in lmerTest and emmeans: the reference for the tests and the benchmark.
suppressPackageStartupMessages({
  library(lmerTest)
  library(emmeans)
  library(jsonlite)
})
emm_options(lmer.df = "satterthwaite", lmerTest.limit = 1e6)

long_form <- function(items) {
  data.frame(
    item = factor(rep(seq_len(nrow(items)), 2)),
    group = factor(rep(0:1, each = nrow(items))),
    stereotype = factor(rep(items$label, 2)),
    cosine = c(items$first, items$second)
  )
}

coefficient <- function(fit, row, spread) {
  values <- unname(coef(summary(fit))[row, ])
  list(b = values[1], se = values[2], df = values[3], p = values[5], d = values[1] / spread)
}

marginal <- function(grid, spread) {
  rows <- as.data.frame(summary(grid, infer = TRUE))
  b <- if (is.null(rows$emmean)) rows$estimate else rows$emmean
  data.frame(b = b, se = rows$SE, df = rows$df, p = rows$p.value, d = b / spread,
             low = rows$lower.CL, high = rows$upper.CL)
}

# `items` has the columns first, second and label (0, 1 or NA).
fit_models <- function(items) {
  all <- long_form(items)
  main <- suppressMessages(lmer(cosine ~ group + (1 | item), all))
  result <- list(
    main = coefficient(main, 2, sd(all$cosine)),
    means = marginal(emmeans(main, ~group, data = all), sd(all$cosine)),
    singular = isSingular(main)
  )
  if (any(!is.na(items$label))) {
    labelled <- long_form(items[!is.na(items$label), ])
    spread <- sd(labelled$cosine)
    full <- suppressMessages(lmer(cosine ~ group * stereotype + (1 | item), labelled))
    cells <- emmeans(full, ~ stereotype | group, data = labelled)
    result$interaction <- coefficient(full, 4, spread)
    result$simple <- marginal(contrast(cells, "revpairwise"), spread)
    result$cells <- marginal(cells, spread)
  }
  result
}

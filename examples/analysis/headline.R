# Reproduces a report's headline from a CSV export, with R's own models.
#
#   give export --out results
#   Rscript headline.R results [MEASURE]
#
# It prints each condition's mean or share, and each pair's difference. Where people met several systems it fits
# the report's mixed model with nlme, which comes with R, and adds the difference's interval and p-value.

arguments <- commandArgs(trailingOnly = TRUE)
if (length(arguments) < 1) stop("usage: Rscript headline.R EXPORT_FOLDER [MEASURE]")
rows <- read.csv(file.path(arguments[1], "observations.csv"), encoding = "UTF-8", check.names = FALSE,
                 colClasses = "character", na.strings = character())
names(rows)[1] <- "measure"  # The file begins with a byte order mark.
rows <- rows[if (length(arguments) > 1) rows$measure == arguments[2] else rows$primary == "TRUE", ]
if (nrow(rows) == 0) stop("the export has no values of that measure")
rows[c("value", "denominator")] <- lapply(rows[c("value", "denominator")], as.numeric)
kind <- rows$kind[1]

estimate <- function(own) {
  limits <- c(NA, NA)
  if (kind == "binary" && !anyDuplicated(own$cluster)) {  # Wilson's interval
    limits <- suppressWarnings(prop.test(sum(own$value), nrow(own), correct = FALSE))$conf.int
  }
  data.frame(condition = own$condition[1], n = nrow(own), value = sum(own$value) / sum(own$denominator),
             low = limits[1], high = limits[2])
}

# The coefficient of `first` in a model with a random intercept, and Bell and McCaffrey's robust error (CR2).
mixed <- function(pair, y, terms) {
  x <- model.matrix(reformulate(c("1", terms, "first")), pair)
  x <- x[, sort(qr(x)$pivot[seq_len(qr(x)$rank)]), drop = FALSE]
  model <- nlme::lme(y ~ x - 1, random = ~ 1 | person, data = data.frame(y, x = I(x), person = pair$cluster))
  variances <- as.numeric(nlme::VarCorr(model)[, "Variance"])
  size <- ave(y, pair$cluster, FUN = length)
  whiten <- function(v) v - (1 - sqrt(variances[2] / (variances[2] + size * variances[1]))) * ave(v, pair$cluster)
  x <- apply(x, 2, whiten)
  inverse <- solve(crossprod(x), t(x))
  rest <- diag(nrow(x)) - x %*% inverse
  weights <- sapply(split(seq_along(y), pair$cluster), function(own) {
    block <- eigen(rest[own, own, drop = FALSE], symmetric = TRUE)
    roots <- ifelse(block$values > 1e-9, 1 / sqrt(abs(block$values)), 0)
    rest[, own, drop = FALSE] %*% block$vectors %*% (roots * crossprod(block$vectors, inverse[ncol(x), own]))
  })
  overlap <- crossprod(weights)
  list(value = unname(tail(nlme::fixef(model), 1)), error = sqrt(sum(crossprod(weights, whiten(y))^2)),
       df = sum(diag(overlap))^2 / sum(overlap^2))
}

compare <- function(names) {
  pair <- rows[rows$condition %in% names, ]
  pair$first <- as.numeric(pair$condition == names[1])
  mixes <- function(group) ave(pair$first, paste0("_", group), FUN = function(v) length(unique(v))) == 2
  pair <- pair[mixes(pair$stratum), ]
  found <- data.frame(a = names[1], b = names[2], difference = NA, low = NA, high = NA, p = NA)
  if (nrow(pair) == 0) return(found)
  varies <- function(term) length(unique(pair[[term]])) > 1
  within <- any(rows$position != "0") && length(unique(pair$cluster[mixes(pair$cluster)])) >= 6
  if (!within) {
    terms <- c(Filter(varies, "stratum"), "first")
    model <- lm(reformulate(terms, "value / denominator"), pair, weights = denominator)
    found$difference <- coef(model)[["first"]]
    return(found)
  }
  # A factor that the condition determines has no term of its own.
  free <- function(term) nrow(unique(rows[c("condition", term)])) > length(unique(rows$condition))
  terms <- Filter(varies, c("stratum", "position", Filter(free, grep("^factor_", names(pair), value = TRUE))))
  terms <- sprintf("`%s`", terms)
  share <- ave(pair$value, pair$first) / ave(pair$denominator, pair$first)
  gap <- mixed(pair, share + (pair$value - share * pair$denominator) / ave(pair$denominator, pair$first), terms)
  found$difference <- gap$value
  if (kind == "proportion") return(found)
  found[c("low", "high")] <- as.list(gap$value + c(-1, 1) * qt(0.975, gap$df) * gap$error)
  ranks <- ave(pair$value, paste0("_", pair$stratum), FUN = function(v) (rank(v) - 0.5) / length(v))
  tested <- if (kind == "binary") gap else mixed(pair, ranks, terms)
  found$p <- 2 * pt(-abs(tested$value) / tested$error, tested$df)
  found
}

cat("Measure:", rows$measure[1], "\n\n")
print(do.call(rbind, lapply(split(rows, rows$condition), estimate)), digits = 6, row.names = FALSE)
conditions <- sort(unique(rows$condition))
if (length(conditions) > 1) {
  pairs <- do.call(rbind, combn(conditions, 2, compare, simplify = FALSE))
  pairs$p_holm <- p.adjust(pairs$p, "holm")
  cat("\n")
  print(pairs, digits = 6, row.names = FALSE)
}

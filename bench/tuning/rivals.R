# irace, with its own defaults. rivals.ts describes what is read and written.
suppressMessages(library(irace))
input <- file("stdin", open = "r")

# What irace itself prints is dropped.
sink(nullfile())

say <- function(...) {
  sink()
  cat(..., "\n")
  flush(stdout())
  sink(nullfile())
}

while (length(line <- readLines(input, 1)) > 0) {
  parts <- strsplit(strsplit(line, ";")[[1]], " ")
  job <- as.numeric(parts[[1]][-1])
  axes <- parts[-1]
  names <- paste0("p", seq_along(axes))
  domains <- sapply(axes, function(axis) paste(if (axis[1] == "c") 0:axis[3] else axis[2:3], collapse = ","))
  parameters <- readParameters(text = sprintf('%s "" %s (%s)', names, sapply(axes, `[`, 1), domains))
  defaults <- paste(paste(names, collapse = " "), paste(sapply(axes, `[`, 4), collapse = " "), sep = "\n")
  best <- irace(list(
    parameters = parameters,
    initConfigurations = readConfigurationsFile(text = defaults, parameters = parameters),
    instances = 0:799,
    # It cannot count the cost of a setting. One has about ten cases.
    maxExperiments = floor(job[1] / (1 + job[2] / 10)),
    targetRunner = function(experiment, scenario) {
      say(experiment$instance, unlist(experiment$configuration[names]))
      list(cost = -as.numeric(readLines(input, 1)))
    },
    # With its usual number of iterations, it refuses a small budget.
    nbIterations = if (job[1] < 500) 2 else 0,
    seed = 1 + job[3], logFile = "", quiet = TRUE
  ))
  say("best", unlist(best[1, names]))
}

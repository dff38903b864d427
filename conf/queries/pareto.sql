-- What does better generation cost in accuracy?
SELECT setting_id, dataset, lambda_m, lambda_x, tau, gamma, runs, diverged,
  validation_accuracy_mean, gen_contrast_mean
FROM pareto

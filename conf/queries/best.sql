-- Which settings classify best? They are ranked on validation rows; the test rows only report.
SELECT setting_id, dataset, lambda_m, lambda_x, tau, gamma, runs, diverged,
  validation_accuracy_mean, validation_accuracy_sd, test_accuracy_mean, gen_contrast_mean
FROM summary
ORDER BY round(validation_accuracy_mean, 12) DESC NULLS LAST, setting_id
LIMIT 10

-- How well does each setting classify and generate? This answers the paper's claims.
SELECT arm, lambda_m, lambda_x, tau, gamma, count(*) AS seeds,
  count_if(status = 'diverged') AS diverged,
  avg(validation_accuracy) AS validation_accuracy, avg(test_accuracy) AS test_accuracy,
  avg(gen_contrast) AS gen_contrast, count_if(gen_distance > 1) AS outside,
  median(gen_distance) AS gen_distance, median(gen_residual) AS gen_residual
FROM runs
GROUP BY setting_id, arm, lambda_m, lambda_x, tau, gamma
ORDER BY lambda_m, lambda_x, tau, gamma, setting_id

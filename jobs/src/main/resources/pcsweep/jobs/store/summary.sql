-- A row for each setting, seeds pooled: the mean of each score, with its 95% t interval.
WITH pooled AS (
  SELECT setting_id, min(data_id) AS data_id,
{{#parameters}}
    min_by(`{{.}}`, run_id) AS `{{.}}`,
{{/parameters}}
    count(*) AS runs, count_if(status = 'diverged') AS diverged,
{{#scores}}
    count({{name}}) AS {{name}}_n, avg({{name}}) AS {{name}}_mean, stddev_samp({{name}}) AS {{name}}_sd,
{{/scores}}
    {{{quantiles}}} AS t
  FROM runs
  GROUP BY setting_id
),
margins AS (
  SELECT *
{{#scores}}
    , {{name}}_sd * {{#margin}}{{name}}_n{{/margin}} AS {{name}}_margin
{{/scores}}
  FROM pooled
)
SELECT setting_id, data_id, {{#parameters}}`{{.}}`, {{/parameters}}runs, diverged
{{#scores}}
  , {{name}}_n, {{name}}_mean, {{name}}_sd
  , {{name}}_mean - {{name}}_margin AS {{name}}_low, {{name}}_mean + {{name}}_margin AS {{name}}_high
{{/scores}}
FROM margins

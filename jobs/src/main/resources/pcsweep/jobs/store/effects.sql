-- A row for each design, axis, level and score: the difference from the first level, over pairs
-- that agree on every other axis. Each seed gives one mean difference, and those give the interval.
WITH placed AS (
  SELECT design_id, axes[a] AS axis, level, run_id,
    concat(slice(levels, 1, a), slice(levels, a + 2, size(levels))) AS elsewhere
  FROM grid LATERAL VIEW posexplode(levels) AS a, level
  WHERE rungs_above = 0 AND axes[a] NOT IN ('seed', 'sample')
),
based AS (
  SELECT *, first(level) OVER (PARTITION BY design_id, axis ORDER BY position) AS baseline
  FROM placed JOIN axis_levels USING (design_id, axis, level)
),
matched AS (
  SELECT *,
    max(if(level = baseline, run_id, NULL)) OVER (PARTITION BY design_id, axis, elsewhere) AS baseline_id
  FROM based
),
-- Where a parameter has no effect, its levels share a run. Such a pair counts once, and a run
-- is never paired with itself.
paired AS (
  SELECT DISTINCT design_id, axis, level, position, baseline, run_id, baseline_id
  FROM matched
  WHERE run_id <> baseline_id
),
by_seed AS (
  SELECT design_id, axis, level, position, baseline, score,
    avg(difference) AS difference, count(difference) AS pairs,
    count_if(difference IS NULL AND 'diverged' IN (r.status, b.status)) AS lost
  FROM paired p JOIN runs r ON r.run_id = p.run_id JOIN runs b ON b.run_id = p.baseline_id
    LATERAL VIEW stack({{count}}
{{#scores}}
      , '{{name}}', double(r.{{name}} - b.{{name}})
{{/scores}}
    ) AS score, difference
  GROUP BY design_id, axis, level, position, baseline, score, b.seed
),
pooled AS (
  SELECT design_id, axis, level, position, baseline, score,
    avg(difference) AS effect, stddev_samp(difference) AS sd, count(difference) AS seeds,
    sum(pairs) AS pairs, sum(lost) AS lost,
    {{{quantiles}}} AS t
  FROM by_seed
  GROUP BY design_id, axis, level, position, baseline, score
),
margins AS (
  SELECT *, sd * {{#margin}}seeds{{/margin}} AS margin FROM pooled
)
SELECT axis, level, baseline, score, effect, effect - margin AS low, effect + margin AS high,
  seeds, pairs, lost, position, design_id
FROM margins
WHERE pairs + lost > 0
ORDER BY design_id, axis, score, position

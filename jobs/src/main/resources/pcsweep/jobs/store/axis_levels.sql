-- A row for each design, axis and level. The launch that lists the most levels gives the order,
-- or the latest such launch, and levels that it lacks come after.
WITH listed AS (
  SELECT design_id, axis, level, l,
    dense_rank() OVER (PARTITION BY design_id, axis ORDER BY size(levels[a]) DESC, sweep_id DESC) AS launch
  FROM sweeps
    LATERAL VIEW posexplode(axes) AS a, axis
    LATERAL VIEW posexplode(levels[a]) AS l, level
)
SELECT design_id, axis, level,
  row_number() OVER (PARTITION BY design_id, axis ORDER BY min(launch), min_by(l, launch)) AS position
FROM listed
GROUP BY design_id, axis, level

-- How far has each launch come? This works while a sweep runs.
SELECT name, started_at, count(DISTINCT run_id) AS planned,
  count(DISTINCT if(status IS NOT NULL, run_id, NULL)) AS done,
  count(DISTINCT if(status = 'diverged', run_id, NULL)) AS diverged, design_id
FROM sweeps JOIN points USING (sweep_id) LEFT JOIN runs USING (run_id)
GROUP BY sweep_id, name, started_at, design_id
ORDER BY sweep_id

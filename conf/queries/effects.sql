-- What does each axis do to accuracy and to generation, and how sure are we?
SELECT axis, baseline, level, score, effect, low, high, seeds, pairs, lost, design_id
FROM effects
WHERE score IN ('validation_accuracy', 'gen_contrast')

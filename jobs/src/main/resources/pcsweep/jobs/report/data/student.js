// Means with Student's t intervals, as the SQL views give them.
import { mean, remembered, squares } from "data/lists";

const CONFIDENCE = 0.95;

/** P(|T| < t) for t = √freedom · tan(angle). Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function within(angle, freedom) {
  const odd = freedom % 2;
  let [term, series] = [Math.cos(angle) ** odd, 0];
  for (let k = odd; k <= freedom - 2; k += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (k + 1)) / (k + 2);
  }
  return odd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

/** The probability that chance alone gives a t at least this far from 0. */
export const chanceOf = (t, freedom) =>
  1 - within(Math.atan(Math.abs(t) / Math.sqrt(freedom)), freedom);

const quantile = remembered((freedom) => {
  let [low, high] = [0, Math.PI / 2];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    [low, high] = within(middle, freedom) < CONFIDENCE ? [middle, high] : [low, middle];
  }
  return Math.sqrt(freedom) * Math.tan(low);
});

export const standardError = (values) =>
  Math.sqrt(squares(values) / (values.length - 1) / values.length);

/** The mean, which is null for no values, and the ends of its interval, which need two. */
export function estimate(values) {
  const [n, middle] = [values.length, mean(values)];
  if (n < 2) return { n, mean: middle };
  const margin = quantile(n - 1) * standardError(values);
  return { n, mean: middle, low: middle - margin, high: middle + margin };
}

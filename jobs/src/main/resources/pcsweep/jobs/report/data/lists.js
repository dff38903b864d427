// Small tools for lists, which can be too long to spread into a call's arguments.
export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => (values.length ? sum(values) / values.length : null);
export const least = (values) => values.reduce((a, b) => Math.min(a, b), Infinity);
export const most = (values) => values.reduce((a, b) => Math.max(a, b), -Infinity);
export const distinct = (items) => [...new Set(items)];
export const known = (values) => values.filter((value) => value != null);

/** The sum of squares about the mean. */
export function squares(values) {
  const middle = mean(values);
  return sum(values.map((value) => (value - middle) ** 2));
}

/** The first of the items with the largest measure; undefined if there are none. */
export const largest = (items, measure) =>
  items.reduce((best, item) => (measure(item) > measure(best) ? item : best), items[0]);

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

export const groups = (items, keyOf) => [...groupBy(items, keyOf).values()];

/** At most so many items, evenly spaced, the first and the last among them. */
export const evenly = (items, count) =>
  items.length <= count
    ? items
    : Array.from(
        { length: count },
        (_, i) => items[Math.floor((i * (items.length - 1)) / (count - 1))],
      );

/** The same function, which works out its answer for each argument only once. */
export function remembered(work) {
  const answers = new Map();
  return (argument) => {
    if (!answers.has(argument)) answers.set(argument, work(argument));
    return answers.get(argument);
  };
}

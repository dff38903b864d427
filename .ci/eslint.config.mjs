// The report's scripts are modules for a browser, with ECharts as a global.
const globals = [
  "document",
  "echarts",
  "queueMicrotask",
  "requestAnimationFrame",
  "ResizeObserver",
  "XMLSerializer",
];

export default [
  {
    files: ["**/*.js"],
    languageOptions: { globals: Object.fromEntries(globals.map((name) => [name, "readonly"])) },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-dupe-keys": "error",
      "no-eval": "error",
      "no-undef": "error",
      "no-unreachable": "error",
      "no-unused-vars": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with dom.js.",
        })),
      ],
    },
  },
];

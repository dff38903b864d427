// The report's scripts are modules. Only those of the page may use a browser, since
// `report --figures` runs the others without one.
const everywhere = ["echarts", "host", "readFindings"];
const inABrowser = [
  "addEventListener",
  "document",
  "getComputedStyle",
  "getSelection",
  "history",
  "location",
  "navigator",
  "queueMicrotask",
  "requestAnimationFrame",
  "ResizeObserver",
  "scrollTo",
  "scrollY",
  "URLSearchParams",
];

const globals = (names) => ({
  globals: Object.fromEntries(names.map((name) => [name, "readonly"])),
});

export default [
  { files: ["**/page/*.js"], languageOptions: globals(inABrowser) },
  {
    files: ["**/*.js"],
    languageOptions: globals(everywhere),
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

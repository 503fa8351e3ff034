// Paths are from the top of the repository, where `npm run lint` runs this.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/report/html/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["src/web/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and pass functions to the page.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];

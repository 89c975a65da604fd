import js from "@eslint/js";
import globals from "globals";

const inlined = { WORKER_SOURCE: "readonly", PACKED_MODULE: "readonly" };

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["web/**"], languageOptions: { globals: { ...globals.browser, ...inlined } } },
  { files: ["**/*.jsx"], languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } } },
];

import { stripTypeScriptTypes } from "node:module";

import js from "@eslint/js";
import globals from "globals";

// typescript-eslint does not support TypeScript 7. Stripping the types keeps every line and column, and tsc checks them.
const typeStripper = {
  preprocess: (text) => [stripTypeScriptTypes(text)],
  postprocess: (messages) => messages.flat(),
};

export default [
  js.configs.recommended,
  { files: ["**/*.ts"], processor: typeStripper },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-shadow": "error",
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];

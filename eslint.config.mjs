import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Safari 15.4 is the oldest browser that the page runs in.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-sequences": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      // Users' text must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];

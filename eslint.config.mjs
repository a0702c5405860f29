// The linter for the page's scripts. `.ci/clients` installs it.
import { createRequire } from "node:module";

const require = createRequire(new URL(".clients/", import.meta.url));

export default [
  { ignores: ["**/.*/", "output/"] },
  require("@eslint/js").configs.recommended,
  {
    languageOptions: { globals: require("globals").browser },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];

// Run from the top of the tree, by `make web-lint`.
const js = require("@eslint/js");
const globals = require("globals");
const typescript = require("typescript-eslint");

module.exports = typescript.config(
    js.configs.recommended,
    { rules: { eqeqeq: "error", "prefer-const": "error" } },
    {
        files: ["**/*.ts"],
        extends: typescript.configs.recommendedTypeChecked,
        languageOptions: {
            parserOptions: { project: "tsconfig.json", tsconfigRootDir: __dirname },
        },
        rules: {
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                    message: "Text from a level must never be read as markup.",
                })),
            ],
        },
    },
    {
        files: ["**/*.js"],
        languageOptions: {
            sourceType: "commonjs",
            globals: { ...globals.node, ...globals.browser, isyou: "readonly" },
        },
    },
    {
        files: ["src/web/host.js"],
        languageOptions: {
            globals: { mergeInto: false, LibraryManager: false, Asyncify: false, Module: false },
        },
    },
);

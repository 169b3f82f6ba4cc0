// DSH's 0.2.1 wheel keeps one package of its web app where only a sibling package can find it.
const MISPLACED = "@deepseek-ai/dsh-host-directory-picker";
const SIBLING = `file:///snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${MISPLACED}-browse`;
const found = { url: `${SIBLING}/node_modules/${MISPLACED}/lib/index.js`, format: "module", shortCircuit: true };

require("node:module").registerHooks?.({
  resolve: (specifier, context, next) => (specifier === MISPLACED ? found : next(specifier, context)),
});

// The browser entry point. DSH loads it as a classic script, so the panel's modules come through the bundle's route.
window.__ModuleLoader__.load({
  id: "wb-exec",
  factory(require) {
    const React = /** @type {typeof import("react")} */ (require("react"));
    const address = (/** @type {string} */ file) => new URL(`api/wb-exec/${file}`, document.baseURI).href;
    const Entry = React.lazy(async () => {
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href: address("panel.css") }),
      );
      (await import(address("view.js"))).provideReact(React);
      return import(address("panel.js"));
    });
    const Slot = (/** @type {object} */ props) =>
      React.createElement(React.Suspense, null, React.createElement(Entry, props));
    const name = "sidebar.footer.action";
    return {
      inject: ["slots"],
      apply(/** @type {import("./types.js").Fields} */ ctx) {
        ctx.slots.inject(name, () => ctx.slots.register({ name, id: "wb-exec" }, Slot));
      },
    };
  },
});

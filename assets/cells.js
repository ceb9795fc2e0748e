// A table cell that holds links, given as {text: address}. Other sites open in a new tab.
window.dashAgGridComponentFunctions = {
  Links: ({ value }) =>
    Object.entries(value ?? {}).map(([text, href]) => {
      const outward = href.startsWith("./") ? {} : { target: "_blank", rel: "noreferrer" };
      return React.createElement("a", { key: text, href, className: "cell-link", ...outward }, text);
    }),
};

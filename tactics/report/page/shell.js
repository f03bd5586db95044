"use strict";
window.tacticsData = JSON.parse(document.getElementById("data").textContent);

// Text in a right-to-left script is set apart, or it would carry off the figure that follows it.
const tacticsWords = (() => {
  const LETTER = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}\\u200f\\u202a-\\u202e]";
  const RUN = new RegExp(`(${LETTER}+(?:[ '\\u200c\\u200d-]+${LETTER}+)*)`, "u");
  const words = (text) =>
    String(text).split(RUN).map((part, n) => (n % 2 ? Object.assign(document.createElement("bdi"), { textContent: part }) : part));
  for (const node of document.querySelectorAll("header *, main *:not(svg *, noscript)"))
    for (const child of [...node.childNodes])
      if (child.nodeType === Node.TEXT_NODE && RUN.test(child.data)) child.replaceWith(...words(child.data));
  return words;
})();

(() => {
  const button = document.getElementById("theme");
  const darken = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.setAttribute("aria-pressed", dark);
  };
  darken(matchMedia("(prefers-color-scheme: dark)").matches);
  button.addEventListener("click", () => darken(document.documentElement.dataset.theme !== "dark"));
})();

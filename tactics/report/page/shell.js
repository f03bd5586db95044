"use strict";
window.tacticsData = JSON.parse(document.getElementById("data").textContent);

(() => {
  const button = document.getElementById("theme");
  const darken = (dark) => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    button.setAttribute("aria-pressed", dark);
  };
  darken(matchMedia("(prefers-color-scheme: dark)").matches);
  button.addEventListener("click", () => darken(document.documentElement.dataset.theme !== "dark"));
})();

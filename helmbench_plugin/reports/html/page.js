"use strict";
// The page's frame. Text from a scenario or a model reaches the page only as text nodes, through `make`.

const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const counted = (number, noun) => `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

// A page that is embedded, as in a CI service's viewer, may be refused storage and its own address.
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

function offerThemes() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement.dataset;
  const dark = () => (root.theme ? root.theme === "dark" : system.matches);
  const label = () => (button.textContent = dark() ? "Light" : "Dark");
  const remembered = ifAllowed(() => localStorage.getItem("helmbench-theme"));
  if (remembered) root.theme = remembered;
  button.addEventListener("click", () => {
    root.theme = dark() ? "light" : "dark";
    ifAllowed(() => localStorage.setItem("helmbench-theme", root.theme));
    label();
  });
  system.addEventListener("change", label);
  label();
  button.hidden = false;
}

// Calls `change(true)` before the page is printed or previewed, and `change(false)` afterwards.
function whilePrinting(change) {
  let printing = false;
  let announced = false;
  const set = (now) => now !== printing && change((printing = now));
  addEventListener("beforeprint", () => set((announced = true)));
  addEventListener("afterprint", () => set((announced = false)));
  // Chromium can report the screen once more after `beforeprint`, just before it counts the pages.
  // To fold the page again then would cut the printout short.
  matchMedia("print").addEventListener("change", (event) => set(announced || event.matches));
}

function unfoldForPrinting() {
  let unfolded = [];
  whilePrinting((printing) => {
    if (printing) unfolded = all(".printed:not([open])");
    for (const details of unfolded) details.open = printing;
  });
}

function labelOpenAll(button, place) {
  const allOpen = place.querySelector(".case, .flip") && !place.querySelector(":is(.case, .flip):not([open])");
  button.textContent = allOpen ? "Close all" : "Open all";
}

function offerToOpenAll(button, place) {
  button.addEventListener("click", () => {
    const open = Boolean(place.querySelector(":is(.case, .flip):not([open])"));
    for (const details of place.querySelectorAll(".case, .flip, .fold:has(.flip)")) details.open = open;
  });
  place.addEventListener("toggle", () => labelOpenAll(button, place), true);
  button.hidden = false;
}

// `type` is "region" or "language".
function spelledOut(code, type) {
  try {
    return new Intl.DisplayNames("en-GB", { type }).of(code);
  } catch {
    return code; // A code of the user's own stays as it is.
  }
}

function hintAtScrolling() {
  const observer = new ResizeObserver((boxes) => {
    for (const { target } of boxes) {
      const overflows = target.scrollWidth > target.clientWidth + 1;
      target.classList.toggle("overflows", overflows);
      target.tabIndex = overflows ? 0 : -1;
    }
  });
  for (const box of all(".scroll")) observer.observe(box);
}

// Runs before the page is drawn, so that it is drawn once. A browser too old for the modules that
// follow gets the pages as they are without a script.
if (window.fetch && Element.prototype.replaceChildren) document.documentElement.className = "js";

// A link in an error summary leads to its field even when that is folded away or is a row of chips.
addEventListener("click", function (event) {
  var link = event.target.closest && event.target.closest('a[href^="#"]');
  var target = link && document.getElementById(link.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  for (var details = target.closest("details"); details; details = details.parentNode.closest("details")) details.open = true;
  var field = target.closest(".field") || target;
  var controls = [target].concat(Array.from(field.querySelectorAll(":checked, input, button")));
  var shown = controls.filter(function (control) { return control.offsetParent && control.tabIndex >= 0; });
  (shown.find(function (control) { return control.checked; }) || shown[0] || field).focus();
  field.scrollIntoView({ block: "center" });
});

// What a tap brings up appears under the same finger, in time to catch the second half of a double tap.
// So that spot is covered for a moment, on this page or the next.
function guardLastTap() {
  var tap = JSON.parse(sessionStorage.tap || "{}");
  var left = tap.at + 700 - Date.now();
  if (!(left > 0)) return;
  var guard = document.documentElement.appendChild(document.createElement("div"));
  guard.className = "tap-guard";
  guard.style.left = tap.x + "px";
  guard.style.top = tap.y + "px";
  setTimeout(function () { guard.remove(); }, Math.min(left, 700));
}
try {
  guardLastTap();
  addEventListener("click", function (event) {
    if (!event.detail || !event.target.closest("a, button:not([type=button])")) return;
    sessionStorage.tap = JSON.stringify({ at: Date.now(), x: event.clientX, y: event.clientY });
    guardLastTap();
  });
} catch (storageRefused) {}

// An iPhone tells a page its reader's text size only through this font, which is 17 px as it comes.
if (window.CSS && CSS.supports("font", "-apple-system-body")) {
  var root = document.documentElement;
  root.style.font = "-apple-system-body";
  root.style.fontSize = Math.max(19, (parseFloat(getComputedStyle(root).fontSize) * 19) / 17) + "px";
}

// Safari before 15.4 gives `autofocus` only to form controls.
addEventListener("DOMContentLoaded", function () {
  var summary = document.querySelector(".alert[autofocus]");
  if (summary) summary.focus();
});

// Runs before the page is drawn, so that it is drawn once. A browser too old for the modules that
// follow gets the pages as they are without a script.
if (window.fetch && Element.prototype.replaceChildren) document.documentElement.className = "js";

// A link in an error summary leads to its field even when that is folded away or is a row of chips.
addEventListener("click", function (event) {
  var link = event.target.closest && event.target.closest('a[href^="#"]');
  var target = link && document.getElementById(link.hash.slice(1));
  if (!target) return;
  event.preventDefault();
  for (var fold = target.closest("details"); fold; fold = fold.parentNode.closest("details")) fold.open = true;
  var field = target.closest(".field") || target;
  var controls = [target].concat(Array.from(field.querySelectorAll(":checked, input, button")));
  var shown = controls.filter(function (control) { return control.offsetParent && control.tabIndex >= 0; });
  (shown.find(function (control) { return control.checked; }) || shown[0] || field).focus({ preventScroll: true });
  field.scrollIntoView({ block: "center" });
});

// Safari before 15.4 gives `autofocus` only to form controls.
addEventListener("DOMContentLoaded", function () {
  var summary = document.querySelector(".alert[autofocus]");
  if (summary) summary.focus();
});

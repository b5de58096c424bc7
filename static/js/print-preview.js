const button = document.getElementById("print");
button.hidden = false;
button.onclick = () => print();

// Browsers print the page's address in the margin, and a game's address is its key.
const address = location.href;
addEventListener("beforeprint", () => history.replaceState(null, "", button.dataset.home));
addEventListener("afterprint", () => history.replaceState(null, "", address));

// A whole page fits across the window, and a pinch shows its detail.
const paper = document.querySelector(".paper");
const needed = paper.querySelector(".paper-page").offsetWidth + 32;
const fit = () => paper.style.setProperty("--fit", Math.min(1, document.documentElement.clientWidth / needed));
addEventListener("resize", fit);
fit();

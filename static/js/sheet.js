const button = document.getElementById("print");
button.hidden = false;
button.onclick = () => print();

// Browsers print the page's address in the margin, and a game's address is its key.
const address = location.href;
addEventListener("beforeprint", () => history.replaceState(null, "", "/"));
addEventListener("afterprint", () => history.replaceState(null, "", address));

// A home network is plain HTTP, where there is no clipboard API. Copying a selection works everywhere.

const text = document.querySelector("textarea[readonly]");
const copied = document.getElementById("copied");

document.getElementById("copy").onclick = (event) => {
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  if (!document.execCommand("copy")) return;
  copied.textContent = copied.dataset.done;
  event.target.focus();
};

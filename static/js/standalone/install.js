// Invites adding the app to the Home Screen: with a button where the browser offers one, in words elsewhere.

const invitation = document.getElementById("install");
const button = invitation.querySelector("button");
const instructions = document.getElementById("install-steps");

function offer(installPrompt) {
  button.hidden = !installPrompt;
  instructions.hidden = Boolean(installPrompt);
  button.onclick = () => {
    installPrompt.prompt();
    // A prompt can be shown only once.
    offer(null);
  };
}

invitation.hidden = Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches;
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer(event);
});
addEventListener("appinstalled", () => (invitation.hidden = true));

// Dates a new game by the phone's calendar. A hosted server's may already be on tomorrow.

addEventListener("submit", ({ target }) => {
  const now = new Date();
  const local = new Date(now - now.getTimezoneOffset() * 60000);
  if (target.elements.day) target.elements.day.value = local.toISOString().slice(0, 10);
});

// Refuses a file that is too large before it is sent, and keeps a long import's progress bar moving.

const form = document.querySelector("[data-max-bytes]");
form?.elements.file.addEventListener("change", ({ target }) => {
  const tooLarge = target.files[0]?.size > Number(form.dataset.maxBytes);
  target.setCustomValidity(tooLarge ? form.dataset.tooLarge : "");
  target.reportValidity();
});

const bar = document.querySelector("progress");

async function pollProgress() {
  try {
    const response = await fetch(location.href, { headers: { Accept: "application/json" }, cache: "no-store" });
    const job = await response.json();
    if (!response.ok || job.done) return location.reload();
    bar.value = job.percent;
    bar.labels[0].textContent = job.text;
  } catch {
    // The Wi-Fi has dropped. The import goes on without this phone.
  }
  setTimeout(pollProgress, 700);
}

if (bar) pollProgress();
